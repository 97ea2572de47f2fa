// One day's leaderboard, live while it is today's.
import { h, patch } from "../lib/dom.js";
import { clock, count, day, overPar } from "../lib/format.js";
import { path } from "../lib/links.js";
import { announce } from "../lib/notices.js";
import { buttonLink, link, nothing, pager, panel, player } from "../lib/widgets.js";
import { isMe, titleOf } from "../net/session.js";
import { auditPanel } from "./audit.js";
import { ranking, standings } from "./standings.js";

export const crowd = ({ total, playing }) => `${total} finished${playing ? ` · ${playing} playing now` : ""}`;

export function boardTable(board) {
  if (!board.rows.length && !board.me)
    return nothing(board.closed ? "Nobody finished this deal." : "No results yet. The top spot is open.");
  const result = ({ status, moves, home }) =>
    status === "won"
      ? [`${moves} moves`, h("small", overPar(moves - board.par))]
      : [`${home} home`, h("small", count(moves, "move"))];
  return ranking(
    {
      Player: player,
      Result: result,
      Time: (row) => clock(row.time_ms),
      Points: (row) => row.points,
      Replay: (row) => h("a.play", { href: path("replay", row.game), "aria-label": `Replay the game of ${row.name}` }),
    },
    board,
  );
}

export async function board(view, named = null, dated = null) {
  const { today, variant, heading, scope } = await standings(view, named, null, dated);
  const load = () => view.ask("board", { variant, date: dated, ...scope, ...view.paging });
  const body = h("div");
  let shown = await load(),
    isBehind = false;
  const { date } = shown;

  function show(next) {
    if (next.total > shown.total) announce(`A new result: ${crowd(next)}`);
    shown = next;
    const watchable = next.live.filter((game) => !isMe(game));
    patch(
      body,
      h(
        "p.muted",
        `Par ${next.par}`,
        next.careful && ` (${next.careful} without seeing the stock)`,
        ` · ${crowd(next)}`,
        next.closed && " · closed",
        next.annulled && " · annulled: this day doesn't count",
      ),
      boardTable(next),
      h("div", pager(view, next.total)),
      watchable.length > 0 &&
        h(
          "p.row",
          "Watch live:",
          watchable.map(({ game, name }) => link(h("bdi", name), path("watch", game))),
        ),
    );
  }

  show(shown);
  if (date === today.date) {
    await view.follow(
      "subscribe",
      { variant },
      (push) => {
        if (push.date !== date) return view.refresh();
        // A push holds only the first page, and nobody's own row.
        isBehind = view.page > 1 || (push.total > push.rows.length && !push.rows.some(isMe) && Boolean(shown.me));
        if (view.page === 1) show({ ...push, me: isBehind ? shown.me : push.me });
      },
      scope,
    );
    view.every(1000, async () => {
      if (!isBehind) return;
      isBehind = false;
      show(await load());
    });
  }
  // A server that was off has days without a deal.
  const { rows } = await view.ask("days", { limit: 2 + (Date.parse(today.date) - Date.parse(date)) / 864e5 });
  const dates = rows.filter((row) => row.deals.some((deal) => deal.variant === variant)).map((row) => row.date);
  const neighbour = (text, other) =>
    other && buttonLink(text, path("board", variant, other, { ...view.query, page: null }));
  return [
    h("h1", `${titleOf(variant)}, ${day(date)}`),
    heading,
    panel(null, body),
    h(
      "div.row",
      neighbour(
        "Earlier",
        dates.find((other) => other < date),
      ),
      neighbour(
        "Later",
        dates.findLast((other) => other > date),
      ),
      buttonLink("Past days", "#/days"),
      buttonLink("Play this deal", path("daily", variant, date)),
      shown.closed && buttonLink("Par line", path("solution", variant, date)),
    ),
    auditPanel(view, shown, today),
  ];
}
