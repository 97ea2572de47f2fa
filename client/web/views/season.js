// Points over a week, a month or all time, in one game or overall.
/** @import { replies, rows } from "fairdeal-protocol" */
/** @import { Reader } from "../lib/live.js" */
/** @import { View } from "../lib/view.js" */
import { csvButton, wholeTable } from "../lib/csv.js";
import { h } from "../lib/dom.js";
import { addDays, day } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, link, nothing, pager, panel, pastTheEnd, player } from "../lib/widgets.js";
import { refusal } from "../net/connection.js";
import { titleOf } from "../net/session.js";
import { ranking } from "./board-table.js";
import { seasonChart } from "./season-chart.js";
import { copyLinkButton, OVERALL, PERIODS, standings } from "./standings.js";

/** @type {Record<string, (row: rows.SeasonRow) => unknown>} */
const COLUMNS = {
  Player: player,
  Played: (row) => row.played,
  Wins: (row) => row.wins,
  Total: (row) => h("b", row.points),
};

/** @param {View} view @param {string} named @param {string} period @param {?string} date */
export function season(view, named = OVERALL, period = "week", date = null) {
  if (!Object.hasOwn(PERIODS, period)) throw refusal("not_found", "A season is a week, a month or all time.");
  return view.live((reader) => seasonPage(view, reader, named, period, date));
}

/** @param {View} view @param {replies.Season} shown @param {object} scope */
function saveButton(view, shown, scope) {
  const { variant, period, first, last, club, bots } = shown;
  return csvButton([variant, period, first, club && `club-${club}`, bots ? "bots" : null], async () => {
    const whole = await wholeTable(view, shown, { variant, period, date: first, ...scope });
    return whole.rows.map(({ rank, name, points, played, wins }) => {
      return { rank, name, points, played, wins, variant, period, first, last, me: Number(name === whole.me?.name) };
    });
  });
}

/** @param {replies.Season} table */
function whatCounts({ variant, counted_days }) {
  if (!counted_days) return variant === OVERALL && "All games, added up · ";
  const best = counted_days > 1 ? `best ${counted_days} days count` : "best day counts";
  return `Your ${best}${variant === OVERALL ? " in each game" : ""} · `;
}

/** @param {View} view @param {Reader} reader @param {string} named @param {string} period @param {?string} date */
async function seasonPage(view, reader, named, period, date) {
  const { today, variant, heading, scope } = await standings(view, reader, named, period, date);
  const chart = view.page === 1 ? reader.peek("season_chart", { variant, period, date, ...scope }) : undefined;
  const table = await reader.read("season", { variant, period, date, ...scope, ...view.paging });
  const { first, last, total } = table;
  /** @param {string} within */
  const other = (within) => path("season", variant, period, within, { ...view.query, page: null });
  return [
    h("h1", `${variant === OVERALL ? "Overall" : titleOf(variant)}, ${first ? `by ${period}` : "all time"}`),
    heading(table.nearest_day),
    panel(
      null,
      h("p.muted", first && `${day(first)} to ${day(last)} · `, whatCounts(table), link("How points work", "#/rules")),
      pastTheEnd(view, total) || (total ? ranking(COLUMNS, table) : nothing("No results in this period.")),
      pager(view, total),
    ),
    h(
      "div.row",
      first && table.earlier && buttonLink(`The ${period} before`, other(addDays(first, -1))),
      last && last < today.date && buttonLink(`The ${period} after`, other(addDays(last, 1))),
      total > 0 && saveButton(view, table, scope),
      copyLinkButton(view, "season", variant, period, first),
    ),
    seasonChart(chart),
  ];
}
