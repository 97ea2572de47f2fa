// Marking days as away, on the account's page.
/** @import { rows } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { toast } from "../lib/notices.js";
import { panel } from "../lib/widgets.js";
import { rangeForm, rangeList } from "./date-ranges.js";
import { dateRange } from "./words.js";

/** @param {View} view */
export function awayPanel(view) {
  /** @param {rows.DateRange} range */
  const mark = (range) => view.act("Mark your days away", "set_away", range, () => toast("Those days are marked"));
  /** @param {rows.DateRange} range */
  const unmark = (range) => view.act("Unmark your days away", "set_away", { ...range, away: false });
  return view.live(({ peek }) => {
    const away = peek("away");
    if (!away) return null;
    return panel(
      "Days away",
      h("p", `A day away breaks no streak, unless you start a daily on it. You have ${count(away.days_left, "day")} left this year.`),
      rangeList(away.ranges, away.today, unmark),
      rangeForm("Mark as away", away.today, mark),
      away.holidays.length > 0 && h("small", `These are holidays for everyone: ${away.holidays.map(dateRange).join(", ")}.`),
    );
  });
}
