// Read-only keys, with their links ready to copy.
/** @import { console_replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { HOME } from "../lib/storage.js";
import { copy } from "../lib/transfer.js";
import { button, field, form, nothing, panel, select } from "../lib/widgets.js";
import { carefulButton, clubOptions, facts, moment } from "./parts.js";

const WHAT_A_KEY_DOES = "Whoever has a key's link can read those boards and seasons without signing in, and nothing else.";
const REVOKING = "Its links stop working at once, in spreadsheets and in chat messages too.";

/** @param {View} view @param {console_replies.Keys} shown */
function newKeyForm(view, { clubs }) {
  const fields = [
    select("Opens the tables of", "club", [["", "The whole server"], ...clubOptions(clubs)], "", undefined),
    field("Note, for organisers only", "note", { required: false, maxlength: 200 }),
  ];
  return form("Make a key", fields, async (/** @type {Record<string, string>} */ typed) => {
    await view.act("Make a key", "console_add_key", { club: Number(typed.club) || null, note: typed.note });
    document.forms[0]?.reset(); // the one on show, which may be older than this drawing
  });
}

/** @param {View} view @param {string} home @param {console_replies.KeyRow} row */
const item = (view, home, { number, club, note, made_at, page, spreadsheet }) =>
  h(
    "li",
    { "data-key": number },
    h("b", club === null ? "The whole server" : h("bdi", club)),
    facts(note && h("bdi", note), `key ${number}`, `made ${moment(made_at)}`),
    h(
      "div.row",
      button("Copy page link", () => copy(home + page)),
      button("Copy spreadsheet link", () => copy(home + spreadsheet)),
      carefulButton("Revoke", "Revoke this key?", REVOKING, () => view.act(`Revoke key ${number}`, "console_remove_key", { number })),
    ),
  );

/** @param {View} view */
export const section = (view) =>
  view.live(async ({ read }) => {
    const shown = await read("console_keys");
    const home = shown.public_url ? `${shown.public_url}/` : HOME.href;
    const items = shown.rows.map((row) => item(view, home, row));
    const advice = "The spreadsheet link gives this month's overall table as CSV. For a day's board, replace season/overall/month in it with board/vineyard.";
    return h(
      "div.columns.from-top",
      panel(null, h("p", WHAT_A_KEY_DOES), newKeyForm(view, shown)),
      panel(null, items.length ? [h("ul.items", items), h("small", advice)] : nothing("There is no key.")),
    );
  });
