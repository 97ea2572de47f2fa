// One day's leaderboard.
import { h } from "../lib/dom.js";
import { day, localTime } from "../lib/format.js";
import { path } from "../lib/links.js";
import { announce } from "../lib/notices.js";
import { buttonLink, link, pager, panel, pastTheEnd } from "../lib/widgets.js";
import { isMe, titleOf } from "../net/session.js";
import { auditPanel } from "./audit.js";
import { boardTable, crowd } from "./board-table.js";
import { standings } from "./standings.js";

/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */

/** @param {View} view @param {replies.Board} board @param {replies.Today} today */
function resultsPanel(view, board, today) {
  const watchable = board.live.filter((game) => !isMe(game));
  const mine = board.date === today.date ? today.deals.find(({ variant }) => variant === board.variant)?.mine : null;
  const careful = board.careful && ` (${board.careful} without seeing the stock)`;
  const state = board.closed ? "closed" : `closes ${localTime(board.closes_at)}`;
  return panel(
    null,
    h("p.muted", `Par ${board.par}`, careful, ` · ${crowd(board)} · ${state}`),
    board.annulled && h("p.warning", "The organiser has annulled this day, so it gives no points."),
    mine?.voided && h("p.warning", "The organiser has voided your result, so it isn't listed."),
    pastTheEnd(view, board.total) || boardTable(board),
    pager(view, board.total),
    watchable.length > 0 &&
      h(
        "p.row",
        { "data-key": "live" },
        "Watch live:",
        watchable.map(({ game, name }) => link(h("bdi", name), path("watch", game))),
      ),
  );
}

/** @param {View} view @param {replies.Board} board */
function onwardLinks(view, { variant, date, closed, earlier, later }) {
  /** @param {string} text @param {string | null} other */
  const neighbour = (text, other) =>
    other && buttonLink(text, path("board", variant, other, { ...view.query, page: null }));
  return h(
    "div.row",
    neighbour("Earlier", earlier),
    neighbour("Later", later),
    buttonLink("Past days", "#/days"),
    buttonLink(closed ? "Practise this deal" : "Play this deal", path("daily", variant, date)),
    closed && buttonLink("Par line", path("solution", variant, date)),
  );
}

/** @param {View} view @param {string | null} named @param {string | null} dated without one, it moves on at midnight */
export function board(view, named = null, dated = null) {
  let total = Infinity;
  return view.live(async (reader) => {
    const { today, variant, heading, scope } = await standings(view, reader, named, null, dated);
    const shown = await reader.read("board", { variant, date: dated, ...scope, ...view.paging });
    if (shown.total > total) announce(`A new result: ${crowd(shown)}`);
    total = shown.total;
    return [
      h("h1", `${titleOf(variant)}, ${day(shown.date)}`),
      heading,
      resultsPanel(view, shown, today),
      onwardLinks(view, shown),
      auditPanel(view, shown, today),
    ];
  });
}
