// The player's account and devices.
import { appearanceFields } from "../lib/appearance.js";
import { fill, h } from "../lib/dom.js";
import { path, redirect } from "../lib/links.js";
import { confirmed, toast } from "../lib/notices.js";
import { saveJson } from "../lib/transfer.js";
import { button, buttonLink, field, form, panel, passwordField } from "../lib/widgets.js";
import { ask } from "../net/connection.js";
import { forgetPlayer, session } from "../net/session.js";
import { signInView } from "./sign-in.js";

async function leave(type, fields) {
  await ask(type, fields).catch((error) => {
    // A resend is refused if the first one went through.
    if (session.name) throw error;
  });
  forgetPlayer();
  redirect("#/");
}

function devices(view) {
  const shown = h("div", { role: "status" });
  const showCode = async () => {
    const { code } = await view.ask("link_code");
    fill(shown, h("p.code", code), h("p.muted", "Enter it there within five minutes. It works once."));
  };
  const signOutOthers = async () => {
    if (!(await confirmed("Sign out your other devices?", "This one stays signed in.", "Sign them out"))) return;
    await view.ask("sign_out", { others: true });
    toast("Your other devices are signed out");
  };
  const signOut = async () => {
    const risk = "You have no password. Unless another device is signed in, only the organiser can let you back in.";
    if (session.hasPassword || (await confirmed("Sign out?", risk, "Sign out"))) await leave("sign_out");
  };
  return panel(
    "Devices",
    h("p", "A code signs in another browser or the terminal game, and your games go on there."),
    h("div", button("Show a sign-in code", showCode, ".primary"), shown),
    h("div.row", button("Sign out", signOut), button("Sign out other devices", signOutOthers)),
  );
}

const currentPassword = (name) => session.hasPassword && passwordField("Current password", name, "current-password");

function password(view) {
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: session.name }), // for password managers
    currentPassword("old_password"),
    passwordField("New password", "password", "new-password"),
  ];
  return panel(
    "Password",
    !session.hasPassword && h("p", "Without one, your name lives only on the devices that are signed in."),
    form(session.hasPassword ? "Change password" : "Set password", fields, async (values) => {
      await view.ask("set_password", values);
      session.hasPassword = true;
      toast("Password saved");
      view.refresh();
    }),
  );
}

export function account(view) {
  if (!session.name) return [signInView(view), h("div.narrow", panel("Appearance", appearanceFields()))];
  const deletion = [field("Type your name to confirm", "name"), currentPassword("password")];
  return [
    h("h1", h("bdi", session.name)),
    h("div.row", buttonLink("Your profile", path("player", session.name)), buttonLink("Your games", "#/games")),
    h(
      "div.columns",
      devices(view),
      password(view),
      panel("Appearance", appearanceFields()),
      panel(
        "Your data",
        button("Export my games", async () => saveJson("fairdeal-games.json", await view.askAll("export"))),
        h(
          "details",
          h("summary", "Delete my account"),
          h("p", "Your name and your games go for good."),
          form("Delete for good", deletion, (values) => leave("delete_account", values), ".danger"),
        ),
      ),
    ),
  ];
}
