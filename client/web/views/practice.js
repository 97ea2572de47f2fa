// Practice deals, and the player's own games.
import { h } from "../lib/dom.js";
import { capital, dealName, isOver, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { recall, remember } from "../lib/storage.js";
import { badge, button, field, form, grid, link, nothing, pager, panel, select } from "../lib/widgets.js";
import { requirePlayer, titleOf, variantOptions } from "../net/session.js";
import { startGame } from "../play/start.js";

export function gameList(rows) {
  if (!rows.length) return nothing("No games yet.");
  return grid(
    {
      Game: (row) => [
        titleOf(row.variant),
        h("small", dealName(row), row.ranked && badge("ranked"), row.assisted && badge("hints")),
      ],
      Result: (row) => capital(outcome(row)),
      Open: (row) => link(isOver(row) ? "Replay" : "Continue", path(isOver(row) ? "replay" : "game", row.game)),
    },
    rows,
  );
}

export async function practice(view) {
  requirePlayer();
  const { rows, total } = await view.ask("games", { limit: 8 });
  const choice = select("Game", "variant", variantOptions(), recall("practice"), (value) =>
    remember("practice", value),
  );
  const start = (deal) => startGame(view, choice.lastChild.value, deal);
  const number = field("Deal number", "deal", { type: "number", min: 1, max: 2147483647 });
  return [
    h("div.title", h("h1", "Practice"), h("p", "With hints and free undo. Nothing here counts on a board.")),
    h(
      "div.columns",
      panel(
        "New game",
        choice,
        h("h3", "A winnable deal"),
        h(
          "div.row",
          ["easy", "medium", "hard"].map((level) => button(capital(level), () => start(level), ".primary")),
        ),
        h("h3", "Any deal, winnable or not"),
        form("Deal", number, ({ deal }) => start(Number(deal)), ""),
        h("p", "Or play the deal of a ", link("past day", "#/days"), "."),
      ),
      panel("Your games", gameList(rows), total > rows.length && h("p", link(`All ${total} games`, "#/games"))),
    ),
  ];
}

export async function games(view) {
  requirePlayer();
  const { rows, total } = await view.ask("games", view.paging);
  return [h("h1", "Your games"), panel(null, gameList(rows), pager(view, total))];
}
