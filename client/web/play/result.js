// What a finished game came to, and where to go next.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { fill, h } from "../lib/dom.js";
import { clock, count, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { announce } from "../lib/notices.js";
import { reminder } from "../lib/reminder.js";
import { hasShareSheet, share, withLink } from "../lib/share.js";
import { daysPlayed, winStreak } from "../lib/streaks.js";
import { copy } from "../lib/transfer.js";
import { button, buttonLink } from "../lib/widgets.js";
import { cardsHome } from "../table/moves.js";
import { onKeys } from "../table/stage.js";
import { tournamentStanding } from "../tournaments/in-game.js";
import { fieldChart } from "./field.js";
import { startGame, startNewDeal } from "./start.js";

/** @type {Record<string, string>} */
const ENDINGS = { resigned: "You resigned", timeout: "Time ran out", no_first_move: "This deal has no first move" };

/** Fires "change" when a rank that a share text may hold has changed. */
const standings = new EventTarget();

/**
 * A button that shares the game's spoiler-free result, and with a daily the day's others. `c` copies it.
 * @param {View} view @param {number} game @param {(text: string) => void} [onText] gets the text when it arrives
 */
export function shareButton(view, game, onText) {
  // Fetched ahead, as a browser allows sharing and copying only straight after a press.
  /** @type {Promise<string>} */
  let shared;
  function fetchText() {
    shared = view.ask("share", { game, whole_day: true }).then(withLink);
    shared.then(onText, () => {});
  }
  fetchText();
  view.listen(standings, "change", fetchText);
  const element = button(hasShareSheet() ? "Share" : "Copy result", async () => share(await shared), ".primary");
  onKeys(view, { c: () => element.isConnected && view.aside(async () => copy(await shared)) });
  return element;
}

/** @param {replies.Game} game */
function headline({ status, ending, race, won_by_lead }) {
  if (status === "won") return "You won!";
  if (won_by_lead) return "You led at the end";
  // A rematch ends a game in the same way as the time limit does.
  if (race && ending === "timeout") return "The round ended";
  return ENDINGS[ending ?? ""] ?? "No moves left";
}

/** The heading and the reason, for a result that doesn't count. @param {replies.Game} game */
function struckOut({ voided, annulled }) {
  if (voided) return ["Result voided", "The organiser took this result off the board. It gives no points."];
  if (annulled) return ["Day annulled", "The organiser annulled this day. It gives no points, and breaks no streak."];
  return [];
}

/** @param {replies.Outcome} result */
function standing(result) {
  const { rank, points, field, rest_day } = result;
  const gain = rest_day ? "a rest day, so no points" : count(points ?? 0, "point");
  return [
    rank && h("p.standing", `Rank ${rank} of ${field?.finished} · ${gain}`),
    h("p.streaks", daysPlayed(result.days_played), winStreak(result.wins)),
    fieldChart(result),
  ];
}

/** @param {View} view @param {replies.Game} game */
const liveStanding = (view, { game, voided, annulled }) =>
  view.live(async ({ read }) => {
    const result = await read("outcome", { game });
    // The heading and the share depend on these too.
    if (result.voided !== voided || result.annulled !== annulled) view.refresh();
    standings.dispatchEvent(new Event("change"));
    return standing(result);
  });

/** @param {View} view @param {replies.Game} game */
export function resultPanel(view, game) {
  const { variant, deal, status, ranked } = game;
  const [struckTitle, reason] = struckOut(game);
  const title = struckTitle ?? headline(game);
  const summary = `${outcome({ ...game, home: cardsHome(game) })} · ${clock(game.elapsed_ms)}`;
  const place = h("div.place"),
    shared = h("pre");
  announce(`${title} ${summary}`);
  const standingOf = game.tournament ? tournamentStanding : liveStanding;
  if (ranked && !game.race) view.aside(async () => fill(place, await standingOf(view, game)));
  return h(
    "section.panel.result",
    { "data-status": reason ? "void" : game.won_by_lead ? "won" : status },
    h(
      "div.verdict",
      h("h2", title),
      h("p", reason ? h("s", summary) : summary, game.assisted && " · with hints"),
      reason && h("p.warning", reason),
      place,
    ),
    shared,
    h(
      "div.row.onward",
      !reason && shareButton(view, game.game, (text) => fill(shared, text)),
      game.tournament && buttonLink("Back to the table", path("tournament", game.tournament)),
      typeof deal === "string" && buttonLink("Leaderboard", path("board", variant, deal)),
      buttonLink("Review", path("review", game.game)),
      deal && game.ending !== "no_first_move" && button(ranked ? "Practise it" : "Play again", () => startGame(view, variant, deal)),
      !ranked && button("New deal", () => startNewDeal(view, variant)),
      buttonLink("Today's deals", "#/"),
    ),
    reminder(view),
  );
}
