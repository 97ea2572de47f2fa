// Clubs: boards among friends.
import { followCode } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { go, path, redirect } from "../lib/links.js";
import { confirmed, dialog } from "../lib/notices.js";
import { codeCard } from "../lib/qr.js";
import { badge, button, field, form, invitation, link, nothing, panel, player } from "../lib/widgets.js";
import { requirePlayer, session } from "../net/session.js";

export function clubs(view) {
  requirePlayer();
  return view.live(async ({ read }) => clubsPage(view, await read("clubs")));
}

function clubsPage(view, { rows }) {
  const make = async ({ name }) => go(path("club", (await view.act(`Make the club ${name}`, "club_create", { name })).club));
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
        form("Make club", field("Club name", "name"), make),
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

function whatLeavingDoes({ owner, members }) {
  if (members.length === 1) return "You are its last member, so the club is deleted, and its code stops working.";
  return owner === session.name ? `The club passes to ${members[1]}.` : "You can come back with the code.";
}

export function club(view, id) {
  requirePlayer();
  const subject = { club: view.number(id) };
  let latest;
  async function leave() {
    // Members may come and go while the question is open. It is then asked again.
    let told;
    while (told !== whatLeavingDoes(latest)) {
      told = whatLeavingDoes(latest);
      if (!(await confirmed("Leave this club?", told, "Leave"))) return;
    }
    await view.act(`Leave ${latest.name}`, "club_leave", subject);
    redirect("#/clubs");
  }
  return view.live(async ({ read }) => clubPage(view, (latest = await read("club", subject)), leave));
}

function clubPage(view, { club, name, owner, code, members }, leave) {
  const subject = { club };
  const isOwner = owner === session.name;
  const change = (verb, question, consequence, type, fields) =>
    button(verb, async () => {
      if (!(await confirmed(question, consequence, verb))) return;
      await view.act(question.replace(/\?$/, ""), type, { ...subject, ...fields });
    });
  const removal = (member) =>
    change("Remove", `Remove ${member}?`, "They can come back unless you also change the code.", "club_remove", {
      name: member,
    });
  return [
    h("h1", h("bdi", name)),
    h(
      "div.row",
      link("Today's board", path("board", subject), ".button.primary"),
      link("This week", path("season", subject), ".button"),
      link("Tournaments", path("tournaments", subject), ".button"),
      button("Leave", leave),
    ),
    h(
      "div.columns",
      panel(
        null,
        h("h2", count(members.length, "member")),
        h(
          "ul.list",
          members.map((member) =>
            h(
              "li",
              { "data-key": member },
              player({ name: member }),
              member === owner ? badge("owner") : isOwner && removal(member),
            ),
          ),
        ),
      ),
      panel(
        "Invite",
        h("p", "Anyone with this code or link can join."),
        invitation(code, path("join", code)),
        h(
          "div.row",
          button("QR code", async () => dialog("Scan to join", await codeCard(view, code, path("join", code)))),
          isOwner && change("Change code", "Change the code?", "The old code and link stop working.", "club_new_code"),
        ),
      ),
    ),
  ];
}
