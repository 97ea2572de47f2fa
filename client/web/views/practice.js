// Practice deals, and the player's own games.
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { recall, remember } from "../lib/storage.js";
import { button, field, form, link, pager, panel, pastTheEnd, select } from "../lib/widgets.js";
import { requirePlayer, variantOptions } from "../net/session.js";
import { startGame } from "../play/start.js";
import { gameList } from "./game-list.js";

export async function practice(view) {
  requirePlayer();
  const recent = await view.live(async (reader) => {
    const { rows, total } = await reader.read("games", { limit: 8 });
    return [gameList(rows, reader), total > rows.length && h("p", link(`All ${total} games`, "#/games"))];
  });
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
      panel("Your games", recent),
    ),
  ];
}

export function games(view) {
  requirePlayer();
  return view.live(async (reader) => {
    const { rows, total } = await reader.read("games", view.paging);
    return [h("h1", "Your games"), panel(null, pastTheEnd(view, total) || gameList(rows, reader), pager(view, total))];
  });
}
