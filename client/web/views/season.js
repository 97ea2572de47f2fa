// Points over a week, a month or all time.
import { h } from "../lib/dom.js";
import { addDays, day } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, link, nothing, pager, panel, pastTheEnd, player } from "../lib/widgets.js";
import { refusal } from "../net/connection.js";
import { titleOf } from "../net/session.js";
import { ranking } from "./board-table.js";
import { PERIODS, standings } from "./standings.js";

const COLUMNS = {
  Player: player,
  Played: (row) => row.played,
  Wins: (row) => row.wins,
  Total: (row) => h("b", row.points),
};

export function season(view, named = null, period = "week", date = null) {
  if (!Object.hasOwn(PERIODS, period)) throw refusal("not_found", "A season is a week, a month or all time.");
  return view.live((reader) => seasonPage(view, reader, named, period, date));
}

async function seasonPage(view, reader, named, period, date) {
  const { today, variant, heading, scope } = await standings(view, reader, named, period, date);
  const table = await reader.read("season", { variant, period, date, ...scope, ...view.paging });
  const { first, last } = table;
  const other = (within) => path("season", variant, period, within, { ...view.query, page: null });
  return [
    h("h1", `${titleOf(variant)}, ${first ? `by ${period}` : "all time"}`),
    heading,
    panel(
      null,
      h("p.muted", first && `${day(first)} to ${day(last)} · `, link("How points work", "#/rules")),
      pastTheEnd(view, table.total) || (table.total ? ranking(COLUMNS, table) : nothing("No results in this period.")),
      pager(view, table.total),
    ),
    first &&
      h(
        "div.row",
        table.earlier && buttonLink(`The ${period} before`, other(addDays(first, -1))),
        last < today.date && buttonLink(`The ${period} after`, other(addDays(last, 1))),
      ),
  ];
}
