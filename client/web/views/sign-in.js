// Becoming a player: by a new name, by a code from another device, or by password.
import { fill, h } from "../lib/dom.js";
import { isOver } from "../lib/format.js";
import { codeIn, path, redirect } from "../lib/links.js";
import { recall, remember } from "../lib/storage.js";
import { field, form, panel, passwordField } from "../lib/widgets.js";
import { ask, newKey } from "../net/connection.js";
import { session, signIn } from "../net/session.js";

function newPlayer(enter) {
  const needsInvitation = session.about.registration === "invitation";
  return form(
    "Let's play",
    [
      h("p", "Pick a name and go. No e-mail, and a password only if you want one later."),
      field("Name", "name", { autofocus: true, autocomplete: "nickname" }),
      needsInvitation && field("Invitation code", "invite", { value: recall("invitation") }),
    ],
    ({ name, invite }) => enter("register", { name, invite: invite && codeIn(invite), key: newKey() }),
  );
}

const byCode = (enter) =>
  form(
    "Sign in",
    [
      h("p", "Where you are signed in already, open your account and ask for a sign-in code."),
      field("Sign-in code", "code", { autofocus: true, autocomplete: "one-time-code", autocapitalize: "characters" }),
    ],
    ({ code }) => enter("login", { code: code.trim() }),
  );

const byPassword = (enter) =>
  form(
    "Sign in",
    [
      field("Name", "name", { autofocus: true, autocomplete: "username" }),
      passwordField("Password", "password", "current-password"),
    ],
    (values) => enter("login", values),
  );

export function signInView(view) {
  const { name, registration, public_boards } = session.about;
  const ways = { ...(registration !== "closed" && { "New player": newPlayer }), Code: byCode, Password: byPassword };
  const body = h("div");

  async function enter(type, fields) {
    // Any other address is where the player was going.
    const isAimless = ["", "account", "invite"].includes(view.name);
    await signIn(type, fields);
    remember("invitation", null);
    if (!isAimless) return;
    const [latest] = fields.code ? (await ask("games", { limit: 1 })).rows : [];
    redirect(latest && !isOver(latest) ? path("game", latest.game) : "#/");
  }

  const choices = Object.entries(ways).map(([text, build]) => {
    const content = build(enter);
    return h(
      "button",
      {
        onclick: ({ target }) => {
          for (const choice of choices) choice.ariaPressed = choice === target;
          fill(body, content);
          content.querySelector("input").focus();
        },
      },
      text,
    );
  });
  choices[0].click();
  return h(
    "div.narrow",
    panel(
      null,
      h("h1", `Welcome to ${name}`),
      !public_boards && h("p.muted", "This server is private."),
      registration === "closed" && h("p.muted", "It takes no new players."),
      h("div.tabs", choices),
      body,
    ),
  );
}

export function invite(view, code) {
  if (session.name) return redirect("#/");
  // Kept, so that the guest can look around first.
  remember("invitation", code);
  return signInView(view);
}
