// The player's place in this week's table, on Today and on a result.
/** @import { replies } from "fairdeal-protocol" */
/** @import { Reader } from "../lib/live.js" */
import { h } from "../lib/dom.js";
import { path } from "../lib/links.js";
import { session } from "../net/session.js";
import { changeInWords, chaseInWords, moveInWords, placeInWords } from "./words.js";

/** @param {replies.Standing} standing @param {unknown} [news] goes before the other small print */
export function standingCard(standing, news) {
  const details = [news, changeInWords(standing), chaseInWords(standing)].filter(Boolean);
  return h(
    "a.week-standing",
    { href: path("season") },
    h("b", placeInWords(standing)),
    details.length > 0 && h("small", details.map((detail, index) => [index > 0 && " ", detail])),
  );
}

/** Today's deals don't wait for it. @param {Reader} reader @param {string} today */
export function standingOnToday({ peek }, today) {
  const standing = session.name ? peek("standing") : undefined;
  if (!standing || !(standing.rank || standing.division)) return null;
  // Whoever misses Monday hears of their new division until they have played in it.
  const isNewWeek = today === standing.first || !standing.rank;
  return standingCard(standing, isNewWeek && moveInWords(standing));
}
