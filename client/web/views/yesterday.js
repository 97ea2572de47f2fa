// The way back to the player's results of the day before, once their reviews show better moves.
/** @import { Reader } from "../lib/live.js" */
import { h } from "../lib/dom.js";
import { addDays, isOver, longDay, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, countingBadge, link, panel } from "../lib/widgets.js";

/** Today's deals don't wait for it. @param {Reader} reader @param {string} today */
export function yesterdayPanel({ peek }, today) {
  const day = peek("days", { limit: 1, offset: 1 })?.rows[0];
  if (!day?.closed) return null;
  const results = day.deals.flatMap(({ title, mine }) => {
    if (!mine || !isOver(mine)) return [];
    const summary = link(outcome(mine), path("game", mine.game));
    const result = h("span", h("b", title), ": ", summary, countingBadge(mine));
    return h("p.row.apart", result, buttonLink("See better moves", path("review", mine.game)));
  });
  const heading = day.date === addDays(today, -1) ? "Yesterday" : longDay(day.date);
  return results.length > 0 && h("div.yesterday", panel(heading, results));
}
