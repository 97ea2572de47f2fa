// The leaders' points, day by day.
/** @import { replies } from "fairdeal-protocol" */
import { count } from "../lib/format.js";
import { lineChart, shortDay } from "../lib/line-chart.js";
import { panel } from "../lib/widgets.js";

/** @param {replies.SeasonChart} [chart] */
export function seasonChart(chart) {
  if (!chart?.lines.length) return null;
  const story = chart.lines.map(({ name, points }) => `${name} from ${points[0]} to ${points.at(-1)}`).join(", ");
  const lines = chart.lines.map(({ name, points }) => ({ name, values: points, summary: count(points.at(-1), "point") }));
  return panel("The leaders, day by day", lineChart(chart.dates, lines, `Points since ${shortDay(chart.dates[0])}: ${story}`));
}
