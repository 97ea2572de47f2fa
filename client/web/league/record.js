// A player's titles and their form, on their profile.
/** @import { replies } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { lineChart, shortDay } from "../lib/line-chart.js";
import { link, panel, stats } from "../lib/widgets.js";
import { titleName } from "./words.js";

/** @param {replies.LeagueRecord} record */
export function titlesPanel({ titles, title_counts: counts }) {
  if (!titles.length) return null;
  const totals = { Years: counts.year, Months: counts.month, Weeks: counts.week, Divisions: counts.division };
  return panel(
    "Titles",
    stats(Object.fromEntries(Object.entries(totals).filter(([, total]) => total > 0))),
    titles.map((title) => h("p", titleName(title), h("small", ` · ${count(title.points, "point")}`))),
    link("Hall of fame", "#/champions"),
  );
}

/** @param {replies.LeagueRecord} record */
export function formPanel({ weeks }) {
  const newest = weeks.at(-1);
  if (!newest) return null;
  const values = weeks.map(({ form }) => form);
  const summary = [newest.form ?? "none now", newest.division && `Division ${newest.division}`].filter(Boolean).join(" · ");
  const story = weeks.map(({ week, form }) => `${shortDay(week)}: ${form ?? "none"}`).join(", ");
  return panel(
    "Form by week",
    h("small", "Form is the average of the results that counted in the last four weeks."),
    lineChart(weeks.map(({ week }) => week), [{ name: "Form", values, summary }], `Form by week. ${story}`),
  );
}
