// The league in a player's words.
/** @import { replies, rows } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";
import { count, day } from "../lib/format.js";
import { player } from "../lib/widgets.js";

const GONE = "Someone whose account is gone";
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** `ordinal(3)` is "3rd". @param {number} number */
export const ordinal = (number) => `${number}${ENDINGS[ORDINALS.select(number)]}`;

/** @param {rows.DateRange} range */
export const dateRange = ({ first, last }) => (first === last ? day(first) : `${day(first)} to ${day(last)}`);

/** Names a title's period: "2026", "December 2026" or "the week of 21 Dec 2026". @param {rows.Title} title */
export function periodOf({ period, first, last }) {
  // A year of whole weeks may begin in December and end in January, so its middle names it.
  if (period === "year") return String(new Date((Date.parse(first) + Date.parse(last)) / 2).getUTCFullYear());
  if (period === "month") return day(first, /** @type {any} */ ({ month: "long", year: "numeric" }));
  return `the week of ${day(first)}`;
}

/** @param {rows.Title} title */
export function titleName(title) {
  if (title.division) return `Winner of Division ${title.division} in ${periodOf(title)}`;
  return `Champion of ${periodOf(title)}`;
}

/** @param {rows.Title} title */
export const holders = ({ names }) =>
  h("span", names.map((name, index) => [index > 0 && ", ", player({ name, bot: false, gone: name === GONE })]));

/** @param {replies.Standing} standing */
export function placeInWords({ rank, division, divisions, points }) {
  if (rank) return `${ordinal(rank)} ${division ? `in Division ${division}` : "this week"} · ${count(points, "point")}`;
  if (division) return `You are in Division ${division} this week`;
  return divisions ? "Your first result puts you in a division" : "Your first result puts you in this week's table";
}

/** @param {replies.Standing} standing */
export function changeInWords({ change }) {
  if (!change) return null;
  return `${change > 0 ? "▲ Up" : "▼ Down"} ${count(Math.abs(change), "place")} since yesterday.`;
}

/** @param {replies.Standing} standing */
export function chaseInWords({ above, points, rank, total }) {
  if (above) return [h("bdi", above.name), ` is ${count(above.points - points, "point")} ahead of you.`];
  return rank && total > 1 ? "Nobody is ahead of you." : null;
}

/** Says how the player's division has changed since last week. @param {replies.Standing} standing */
export function moveInWords({ division, last_division: before }) {
  if (!division || !before) return null;
  if (division === before) return "You stay in the same division as last week.";
  return `You went ${division < before ? "up" : "down"} from Division ${before}.`;
}
