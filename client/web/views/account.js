// The player's account and devices.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { appearanceFields } from "../lib/appearance.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { path, redirect } from "../lib/links.js";
import { confirmed, toast } from "../lib/notices.js";
import { codeCard } from "../lib/qr.js";
import { saveJson } from "../lib/transfer.js";
import { button, buttonLink, field, form, panel, passwordField } from "../lib/widgets.js";
import { ask, newKey } from "../net/connection.js";
import { session, signOut, updateAccount } from "../net/session.js";
import { signInView } from "./sign-in.js";

/** @typedef {Record<string, string>} Values */

const CODE_MINUTES = 5;

function leave() {
  redirect("#/");
  signOut();
}

/** @param {Values} values */
async function deleteAccount(values) {
  await ask("delete_account", values).catch((error) => {
    // A resend is refused if the first one went through.
    if (session.name) throw error;
  });
  leave();
  toast("Your account is deleted");
}

/** @param {View} view */
function devices(view) {
  const shown = h("div", { role: "status" });
  let expiry = 0;
  view.onEnd(() => clearTimeout(expiry));
  const showCode = async () => {
    const { code } = /** @type {replies.LinkCode} */ (await view.ask("link_code"));
    const note = `Scan it, send the link or type the code there, within ${CODE_MINUTES} minutes. It works once, for whoever has it.`;
    fill(shown, await codeCard(view, code, path("sign-in", code)), h("p.muted", note));
    shown.scrollIntoView({ block: "nearest" });
    clearTimeout(expiry);
    expiry = setTimeout(() => fill(shown, h("p.muted", "That code is out of date.")), CODE_MINUTES * 60000);
  };
  const signOutOthers = async () => {
    if (!(await confirmed("Sign out your other devices?", "This one stays signed in.", "Sign them out"))) return;
    await view.ask("sign_out", { others: true });
    fill(shown); // that ended the code too
    toast("Your other devices are signed out");
  };
  const signOutHere = async () => {
    const risk = "You have no password. Unless another device is signed in, only the organiser can let you back in.";
    if (session.hasPassword || (await confirmed("Sign out?", risk, "Sign out"))) leave();
  };
  if (view.query.first === "device") view.aside(showCode);
  return panel(
    "Devices",
    h("p", "A code signs in another browser or the terminal game, and your games go on there."),
    h("div", button("Show a sign-in code", showCode, ".primary"), shown),
    h("div.row", button("Sign out", signOutHere), button("Sign out other devices", signOutOthers)),
  );
}

/** @param {string} name */
const currentPassword = (name) => session.hasPassword && passwordField("Current password", name, "current-password");

/** @param {View} view */
function password(view) {
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: session.name }), // for password managers
    currentPassword("old_password"),
    passwordField("New password", "password", "new-password"),
  ];
  return panel(
    "Password",
    !session.hasPassword && h("p", "Without one, your name lives only on the devices that are signed in."),
    form(session.hasPassword ? "Change password" : "Set password", fields, async (/** @type {Values} */ values) => {
      // Not the view's request: its own success draws the view anew, perhaps before the answer has come.
      await ask("set_password", { ...values, key: newKey() });
      toast("Password saved");
      updateAccount({ has_password: true });
      view.refresh();
    }),
  );
}

function naming() {
  const limit = session.about.renames_per_month;
  return panel(
    "Name",
    h(
      "p",
      "Past boards and links to your profile follow a new name.",
      limit && ` You can make ${count(limit, "change")} in 30 days.`,
    ),
    form(
      "Change name",
      field("New name", "name", { autocomplete: "nickname" }),
      async (/** @type {Values} */ values) => {
        const { name } = /** @type {replies.Renamed} */ (await ask("rename", values));
        toast(`You are now called ${name}`);
        updateAccount({ name });
      },
    ),
  );
}

/** @param {View} view */
function data(view) {
  const deletion = [field("Type your name to confirm", "name"), currentPassword("password")];
  return panel(
    "Your data",
    button("Export my games", async () => saveJson("fairdeal-games.json", await view.askAll("export", {}))),
    h(
      "details",
      h("summary", "Delete my account"),
      h("p", "Your name and your games go for good."),
      session.isOrganiser && h("p.warning", "You are an organiser. If you are the only one, give someone else the role first."),
      form("Delete for good", deletion, deleteAccount, ".danger"),
    ),
  );
}

/** @param {View} view */
export function account(view) {
  if (!session.name) return [signInView(view), h("div.narrow", panel("Appearance", appearanceFields()))];
  view.listen(session, "account", view.refresh);
  const safeguards = [devices(view), password(view)];
  if (view.query.first === "password") safeguards.reverse();
  return [
    h("h1", h("bdi", session.name)),
    h("div.row", buttonLink("Your profile", path("player", session.name)), buttonLink("Your games", "#/games")),
    h("div.columns", safeguards, naming(), panel("Appearance", appearanceFields()), data(view)),
  ];
}
