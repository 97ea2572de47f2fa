// The points of the player and their neighbours, or else of the leaders, day by day.
/** @import { replies } from "fairdeal-protocol" */
import { count } from "../lib/format.js";
import { lineChart, shortDay } from "../lib/line-chart.js";
import { panel } from "../lib/widgets.js";
import { isMe } from "../net/session.js";

/** @param {replies.SeasonChart} [chart] */
export function seasonChart(chart) {
  if (!chart?.lines.length) return null;
  const story = chart.lines.map(({ name, points }) => `${name} from ${points[0]} to ${points.at(-1)}`).join(", ");
  const lines = chart.lines.map(({ name, points }) => ({ name, values: points, summary: count(points.at(-1), "point") }));
  const heading = chart.lines.some(isMe) ? "You and your neighbours, day by day" : "The leaders, day by day";
  return panel(heading, lineChart(chart.dates, lines, `Points since ${shortDay(chart.dates[0])}: ${story}`));
}
