// What the console's sections share.
/** @import { console_replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { confirmed, dialog } from "../lib/notices.js";
import { codeCard } from "../lib/qr.js";
import { HOME } from "../lib/storage.js";
import { button, field, form, nothing, pager, panel } from "../lib/widgets.js";
import { ask } from "../net/connection.js";

/** Whether an address works only on the server's own machine. @param {string | URL} address */
export const isLocal = (address) => /^(127\.[\d.]+|\[::1\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(new URL(address).hostname);

/** In the device's own zone. @param {string} instant */
export const moment = (instant) => new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * For a `select`. Two clubs may have one name, so each shows its owner.
 * @param {readonly console_replies.ClubRow[]} clubs @returns {[string, string][]}
 */
export const clubOptions = (clubs) =>
  clubs.map(({ club, name, owner, members }) => [`${club}`, `${name} (${owner ?? "no owner"}, ${count(members, "member")})`]);

/** Small print, with a dot between its parts. Empty parts are left out. @param {unknown[]} parts */
export const facts = (...parts) => h("small", parts.filter(Boolean).flatMap((part, index) => [index > 0 && " · ", part]));

/**
 * A page of a list, in a panel.
 * @template Row
 * @param {View} view
 * @param {{rows: Row[], total: number}} page
 * @param {(row: Row) => HTMLElement} item gives an `li`
 * @param {string} ifEmpty
 */
export const listing = (view, { rows, total }, item, ifEmpty) =>
  panel(null, total ? h("ul.items", rows.map(item)) : nothing(ifEmpty), pager(view, total));

/**
 * A button that asks first.
 * @param {string} verb @param {string} question @param {string} consequence @param {() => Promise<unknown>} work
 */
export const carefulButton = (verb, question, consequence, work) =>
  button(verb, async () => (await confirmed(question, consequence, verb)) && work());

/** Asks for the name in a dialog, which stays open if it is refused. @param {string} name @param {(name: string) => Promise<unknown>} rename */
export const renameButton = (name, rename) =>
  button("Rename", () => {
    const content = form("Rename", field("New name", "name", { value: name }), async (/** @type {{name: string}} */ typed) => {
      await rename(typed.name);
      content.closest("dialog")?.close();
    });
    const closed = dialog(`Rename ${name}`, content);
    content.querySelector("input").select();
    return closed;
  });

/**
 * Shows a code in a dialog, whichever view the organiser has gone to, as a reset's code is given only once.
 * Its link begins with the public address, if one is set, as an organiser may be at the server's own machine.
 * @param {string} title @param {{code: string, link: string}} given @param {string} advice
 */
export async function showCode(title, { code, link }, advice) {
  const { values } = /** @type {console_replies.Settings} */ (await ask("console_settings"));
  const whole = new URL(link, values.public_url ? `${values.public_url}/` : HOME);
  const warning = "This link works only on this machine. In Settings, give a public address that players can reach.";
  void dialog(title, [await codeCard({ ask }, code, whole.href), h("p", advice), isLocal(whole) && h("p.warning", warning)]);
}
