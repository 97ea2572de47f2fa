// The front page: today's deals, their live boards, and the player's unfinished games.
import { h, patch } from "../lib/dom.js";
import { capital, clock, isOver, longDay, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, link, panel, stats } from "../lib/widgets.js";
import { askToday } from "../net/commitments.js";
import { msUntil } from "../net/connection.js";
import { session } from "../net/session.js";
import { cardElement } from "../table/cards.js";
import { boardTable, crowd } from "./board.js";
import { gameList } from "./practice.js";
import { yesterdayPanel } from "./yesterday.js";
import { greeter } from "./welcome.js";

const FANS = [
  ["9S", "8H", "7C", "6D"],
  ["KH", "QH", "JH", "TH"],
  ["KS", "QS", "JS", "AS"],
];

function invitationToPlay({ variant, mine }, date) {
  if (!mine) return link("Play", path("daily", variant, date), ".button.primary");
  return [
    isOver(mine)
      ? buttonLink("Your result", path("game", mine.game))
      : link("Continue", path("game", mine.game), ".button.primary"),
    h("span", outcome(mine)),
  ];
}

function dealPanel(view, deal, date, index) {
  const { variant, title, par, par_proven, careful, difficulty } = deal;
  const facts = { [par_proven ? "Par" : "Best known"]: par, Careful: careful, Difficulty: capital(difficulty) };
  const leaders = h("div");
  view.aside(() =>
    view.follow(
      "subscribe",
      { variant },
      (board) => {
        if (board.date !== date) return view.refresh();
        patch(
          leaders,
          boardTable({ ...board, me: null, rows: board.rows.slice(0, 5) }),
          h("p.row.apart", h("small", crowd(board)), link("Full leaderboard", path("board", variant))),
        );
      },
      { club: null, bots: false },
    ),
  );
  return h(
    "section.panel.deal",
    { "data-variant": variant },
    h(
      "div.felt",
      h("div", h("h2", title), stats(facts)),
      h("div.fan", { "aria-hidden": "true" }, FANS[index % FANS.length].map(cardElement)),
    ),
    careful && h("p", h("small", `Par knows the stock. Without seeing it, a simulated player took ${careful} moves.`)),
    h("div.row", invitationToPlay(deal, date)),
    leaders,
  );
}

export async function today(view) {
  const [day, games] = await Promise.all([
    askToday(view),
    session.name && view.ask("games", { limit: 8 }),
  ]);
  const { date, ends_at, deals } = day;
  const unfinished = games?.rows.filter((row) => !isOver(row) && !(row.ranked && row.deal === date)) ?? [];
  const countdown = h("b", clock(msUntil(ends_at)));
  view.every(1000, () => (countdown.textContent = clock(msUntil(ends_at))));
  const mine = (list) => JSON.stringify(list.map((deal) => deal.mine?.status));
  view.onReturn(async () => mine((await askToday(view)).deals) === mine(deals) || view.refresh());
  return [
    h(
      "div.title",
      h("h1", longDay(date)),
      h("p", "One winnable deal of each game, the same for everyone. Next in ", countdown),
    ),
    greeter(view)(day, games),
    h(
      "div.columns",
      deals.map((deal, index) => dealPanel(view, deal, date, index)),
    ),
    session.name && yesterdayPanel(view, date),
    unfinished.length > 0 && panel("Unfinished games", gameList(unfinished)),
  ];
}
