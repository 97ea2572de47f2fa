// The leaders' points, day by day. Each line has a shape and a dash of its own, besides its colour.
/** @import { replies, rows } from "fairdeal-protocol" */
import { h, svg } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { panel } from "../lib/widgets.js";

const [WIDTH, HEIGHT] = [320, 200];
const PLOT = { left: 44, right: 304, top: 10, bottom: 176 };
const MOST_MARKS = 8;
const MOST_DATES = 4;
const STYLES = [
  { dash: "none", shape: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  { dash: "7 3", shape: "M-3.5-3.5h7v7h-7z" },
  { dash: "2 3", shape: "M0-4.5l4.5 8h-9z" },
  { dash: "9 3 2 3", shape: "M0-5l4.5 5l-4.5 5l-4.5-5z" },
  { dash: "4 5", shape: "M0 4.5l4.5-8h-9z" },
];

/** @param {string} date */
const shortDay = (date) => new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/** At most so many indexes, evenly spaced back from the last. @param {number} length @param {number} most */
function spaced(length, most) {
  const gap = Math.max(1, Math.ceil((length - 1) / (most - 1)));
  return [...Array(length).keys()].filter((index) => (length - 1 - index) % gap === 0);
}

/** Round numbers that enclose the points. @param {number[]} points */
function levelsFor(points) {
  const [least, most] = [Math.min(...points), Math.max(...points)];
  const roughStep = Math.max(1, (most - least) / 4);
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= roughStep) ?? 10);
  const lowest = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(most / step) - lowest + 1);
  return Array.from({ length }, (_, index) => (lowest + index) * step);
}

/** @param {number} place @param {number[][]} spots @param {number[]} marked which spots get the shape */
function stroke(place, spots, marked) {
  const { dash, shape } = STYLES[place % STYLES.length];
  return svg(
    "g",
    { "data-series": String(place) },
    svg("polyline", { points: spots.join(" "), "stroke-dasharray": dash }),
    marked.map((index) => svg("path", { d: shape, transform: `translate(${spots[index]})` })),
  );
}

/** @param {replies.SeasonChart} chart */
function plot({ dates, lines }) {
  const levels = levelsFor(lines.flatMap((line) => line.points));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} index */
  const x = (index) => PLOT.left + (PLOT.right - PLOT.left) * (dates.length > 1 ? index / (dates.length - 1) : 0.5);
  /** @param {number} points */
  const y = (points) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (points - low)) / (high - low);
  /** @param {rows.ChartLine} line */
  const spots = (line) => line.points.map((points, index) => [x(index), y(points)]);
  const story = lines.map(({ name, points }) => `${name} from ${points[0]} to ${points.at(-1)}`).join(", ");
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Points since ${shortDay(dates[0])}: ${story}` },
    levels.map((level) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
      svg("text", { x: PLOT.left - 7, y: y(level) + 4, "text-anchor": "end" }, String(level)),
    ]),
    spaced(dates.length, MOST_DATES).map((index) =>
      svg("text", { x: Math.min(x(index), WIDTH - 22), y: HEIGHT - 5, "text-anchor": "middle" }, shortDay(dates[index])),
    ),
    // The leader is drawn last, and so on top.
    lines.map((line, place) => stroke(place, spots(line), spaced(dates.length, MOST_MARKS))).reverse(),
  );
}

/** @param {rows.ChartLine} line @param {number} place */
function legendEntry({ name, points }, place) {
  const spots = [0, 22, 44].map((x) => [x, 7]);
  const sample = svg("svg", { viewBox: "0 0 44 14", "aria-hidden": "true" }, stroke(place, spots, [1]));
  return h("li", sample, h("bdi", name), h("b", count(points.at(-1), "point")));
}

/** @param {replies.SeasonChart} [chart] */
export const seasonChart = (chart) =>
  chart?.lines.length
    ? panel("The leaders, day by day", h("div.season-chart", plot(chart), h("ol", chart.lines.map(legendEntry))))
    : null;
