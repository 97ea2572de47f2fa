// How everyone did on a daily, with the player's own place picked out.
/** @import { replies, rows } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";

/** @param {rows.Field} field @param {boolean} closed */
function inWords({ finished, won, best_moves, median_moves }, closed) {
  const wins = `${won || "None"} of ${finished} won${closed ? "" : " so far"}`;
  if (won > 2) return `${wins}: the best in ${best_moves} moves, half in ${median_moves} or fewer.`;
  return won ? `${wins}, ${won > 1 ? "the best " : ""}in ${best_moves} moves.` : `${wins}.`;
}

/** @param {replies.Outcome} outcome */
export function fieldChart({ field, closed, bar }) {
  if (!field?.finished) return null;
  if (field.finished === 1 && bar !== null) {
    return h("small", closed ? "Nobody else finished this deal." : "You're the first to finish. See who can catch you.");
  }
  const most = Math.max(...field.distribution.map(({ count }) => count));
  const columns = field.distribution.map(({ label, count }, index) =>
    h(
      index === bar ? "li.own" : "li",
      { "--part": count / most, "aria-label": `${label}: ${count}${index === bar ? ", with you" : ""}` },
      h("b", count || ""),
      h("i"),
      label.replace(" or more", "…"),
    ),
  );
  return [h("ol.field", { "aria-label": "Results against par" }, columns), h("small", inWords(field, closed))];
}
