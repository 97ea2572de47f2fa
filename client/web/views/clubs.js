// Clubs: boards among friends.
import { followCode } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { go, path, redirect } from "../lib/links.js";
import { confirmed } from "../lib/notices.js";
import { badge, button, field, form, invitation, link, nothing, panel, player } from "../lib/widgets.js";
import { newKey } from "../net/connection.js";
import { requirePlayer, session } from "../net/session.js";

export async function clubs(view) {
  requirePlayer();
  const { rows } = await view.ask("clubs");
  const open = async (type, fields) => go(path("club", (await view.ask(type, fields)).club));
  return [
    h("div.title", h("h1", "Clubs"), h("p", "Every leaderboard, narrowed to the people you know.")),
    panel(
      "Your clubs",
      rows.length
        ? h(
            "ul.list",
            rows.map((row) => h("li", link(h("bdi", row.name), path("club", row.club)), count(row.size, "member"))),
          )
        : nothing("You aren't in a club yet."),
    ),
    h(
      "div.columns",
      panel(
        "Make a club",
        form("Make club", field("Club name", "name"), ({ name }) => open("club_create", { name, key: newKey() })),
      ),
      panel(
        "Join a club",
        form("Join", field("Club code", "code"), ({ code }) => followCode(view, code)),
      ),
    ),
  ];
}

export async function join(view, code) {
  requirePlayer();
  redirect(path("club", (await view.ask("club_join", { code })).club));
}

export async function club(view, id) {
  requirePlayer();
  const subject = { club: view.number(id) };
  const { name, owner, code, members } = await view.ask("club", subject);
  const isOwner = owner === session.name;
  const change = (verb, question, consequence, type, fields, then = view.refresh) =>
    button(verb, async () => {
      if (!(await confirmed(question, consequence, verb))) return;
      await view.ask(type, { ...subject, ...fields });
      then();
    });
  const removal = (member) =>
    change("Remove", `Remove ${member}?`, "They can come back unless you also change the code.", "club_remove", {
      name: member,
    });
  const leaving = isOwner ? "The club passes to its oldest member." : "You can come back with the code.";
  return [
    h("h1", h("bdi", name)),
    h(
      "div.row",
      link("Today's board", path("board", subject), ".button.primary"),
      link("This week", path("season", subject), ".button"),
      change("Leave", "Leave this club?", leaving, "club_leave", {}, () => redirect("#/clubs")),
    ),
    h(
      "div.columns",
      panel(
        count(members.length, "member"),
        h(
          "ul.list",
          members.map((member) =>
            h("li", player({ name: member }), member === owner ? badge("owner") : isOwner && removal(member)),
          ),
        ),
      ),
      panel(
        "Invite",
        h("p", "Anyone with this code or link can join."),
        invitation(code, path("join", code)),
        isOwner && change("Change code", "Change the code?", "The old code and link stop working.", "club_new_code"),
      ),
    ),
  ];
}
