// The way back to the player's results of the day before, once their reviews show better moves.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { fill, h } from "../lib/dom.js";
import { addDays, isOver, longDay, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, link, panel } from "../lib/widgets.js";

/**
 * Fills itself in, so that today's deals don't wait for it.
 * @param {View} view
 * @param {string} today
 */
export function yesterdayPanel(view, today) {
  const place = h("div.yesterday", { hidden: true });

  async function show() {
    /** @type {replies.Days} */
    const { rows } = await view.ask("days", { limit: 2 });
    const day = rows.find((row) => row.date < today);
    if (!day?.closed) return;
    const results = day.deals.flatMap(({ title, mine }) => {
      if (!mine || !isOver(mine)) return [];
      const result = h("span", h("b", title), ": ", link(outcome(mine), path("game", mine.game)));
      return h("p.row.apart", result, buttonLink("See better moves", path("review", mine.game)));
    });
    place.hidden = results.length === 0;
    fill(place, panel(day.date === addDays(today, -1) ? "Yesterday" : longDay(day.date), results));
  }

  view.aside(show);
  view.onReturn(show);
  return place;
}
