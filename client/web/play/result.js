// What a finished game came to, and where to go next.
import { fill, h } from "../lib/dom.js";
import { clock, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { announce } from "../lib/notices.js";
import { reminder } from "../lib/reminder.js";
import { copy } from "../lib/transfer.js";
import { button, buttonLink } from "../lib/widgets.js";
import { cardsHome } from "../table/moves.js";
import { onKeys } from "../table/stage.js";
import { startGame } from "./start.js";

const ENDINGS = { resigned: "You resigned", timeout: "Time ran out" };

/** A button that copies the game's spoiler-free result, as `c` does. `onText` gets the text when it arrives. */
export function shareButton(view, game, onText) {
  // Fetched ahead, as a browser allows copying only straight after a press.
  const shared = view.ask("share", { game });
  shared.then(
    ({ text }) => onText?.(text),
    () => {},
  );
  const element = button("Copy result", async () => copy((await shared).text), ".primary");
  onKeys(view, { c: () => element.isConnected && element.click() });
  return element;
}

export function resultPanel(view, game) {
  const { variant, deal, status, ranked } = game;
  const title = status === "won" ? "You won!" : (ENDINGS[game.ending] ?? "No moves left");
  const summary = `${outcome({ ...game, home: cardsHome(game) })} · ${clock(game.elapsed_ms)}`;
  const standing = h("p.standing"),
    shared = h("pre");
  announce(`${title} ${summary}`);
  if (ranked && !game.race) {
    view.aside(async () => {
      const { me, total } = await view.ask("board", { variant, date: deal, limit: 1 });
      if (me) fill(standing, `Rank ${me.rank} of ${total} · ${me.points} points`);
    });
  }
  return h(
    "section.panel.result",
    { "data-status": status },
    h("h2", title),
    h("p", summary, game.assisted && " · with hints"),
    standing,
    shared,
    h(
      "div.row",
      shareButton(view, game.game, (text) => fill(shared, text)),
      typeof deal === "string" && buttonLink("Leaderboard", path("board", variant, deal)),
      buttonLink("Review", path("review", game.game)),
      deal && button(ranked ? "Practise it" : "Play again", () => startGame(view, variant, deal)),
      !ranked && button("New deal", () => startGame(view, variant, "medium")),
      buttonLink("Today's deals", "#/"),
    ),
    reminder(view),
  );
}
