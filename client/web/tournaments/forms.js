// The forms that make a tournament and a challenge.
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { go, path, redirect } from "../lib/links.js";
import { field, form, select } from "../lib/widgets.js";
import { newKey } from "../net/connection.js";
import { variantOptions } from "../net/session.js";
import { duration } from "./words.js";

/** @typedef {Record<string, string>} Values */

const LENGTHS = [10, 20, 30, 60, 120, 180, 240, 360, 480, 720, 1440, 2880, 4320, 7200, 10080];
const CHALLENGE_SIZES = [1, 3, 5];

/** @param {string} label @param {string} name @param {[string, string][]} options @param {string} [chosen] */
const choice = (label, name, options, chosen) => select(label, name, options, chosen, null);

const gamesAndLevel = () => [
  choice("Games", "variant", [["", "Each in turn"], ...variantOptions()]),
  choice("Level", "difficulty", [
    ["", "The usual"],
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ]),
];

/** The fields that both requests take. @param {Values} values */
function dealsAsked({ deals, variant, difficulty }) {
  const variants = variant ? [variant] : variantOptions().map(([name]) => name);
  return {
    deals: Array.from({ length: Number(deals) }, (_, index) => variants[index % variants.length]),
    difficulty: difficulty || null,
    key: newKey(),
  };
}

/** @param {View} view @param {readonly {club: number, name: string}[]} clubs */
export function tournamentForm(view, clubs) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @param {Values} values */
  async function make(values) {
    const isLater = values.start === "later";
    if (isLater && !values.starts_at) throw new Error("Choose the day and the time at which it starts");
    const { code } = await view.ask("tournament_create", {
      ...dealsAsked(values),
      name: values.name,
      minutes: Number(values.minutes),
      starts_at: isLater ? values.starts_at : null,
      club: Number(values.club) || null,
      weekly: "weekly" in values,
      time_zone: zone,
    });
    go(path("tournament", code));
  }
  /** @type {[string, string][]} */
  const audiences = clubs.map(({ club, name }) => [String(club), name]);
  const fields = h(
    "div.fields",
    h("div.wide", field("Name", "name", { maxlength: 40, placeholder: "Friday Cup" })),
    field("Deals", "deals", { type: "number", min: 1, max: 12, value: 3 }),
    gamesAndLevel(),
    choice(
      "Length",
      "minutes",
      LENGTHS.map((minutes) => [String(minutes), duration(minutes)]),
      "60",
    ),
    choice("Start", "start", [
      ["now", "Now"],
      ["later", "At a set time"],
    ]),
    h("div.wide.later", field(`Day and time (${zone})`, "starts_at", { type: "datetime-local", required: false })),
    h("div.wide", choice("For", "club", [["", "Anyone with the link"], ...audiences], view.query.club)),
    h("label.wide.tick", h("input", { type: "checkbox", name: "weekly" }), "Repeat every week"),
  );
  return form("Make tournament", fields, make);
}

/** @param {View} view @param {string} name */
export function challengeForm(view, name) {
  const sizes = choice(
    "Deals",
    "deals",
    CHALLENGE_SIZES.map((size) => [String(size), count(size, "deal")]),
    "3",
  );
  return form("Send challenge", h("div.fields", sizes, gamesAndLevel()), async (/** @type {Values} */ values) => {
    const { code } = await view.ask("challenge", { ...dealsAsked(values), name });
    redirect(path("tournament", code));
  });
}
