// The step before a daily deal. It says whether the game will be ranked, so that nobody spends their attempt by accident.
import { h } from "../lib/dom.js";
import { isOver, localTime, longDay } from "../lib/format.js";
import { lessonLink } from "../lib/lessons.js";
import { path, redirect } from "../lib/links.js";
import { button, buttonLink, link, panel, paragraphs } from "../lib/widgets.js";
import { keepCommitments } from "../net/commitments.js";
import { refusal } from "../net/connection.js";
import { requirePlayer, variantInfo } from "../net/session.js";
import { startGame, startRanked } from "../play/start.js";
import { ownAttempt } from "./own-attempt.js";

/** @import { replies, rows } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */

/**
 * @param {View} view
 * @param {replies.Today} today
 * @param {replies.Board} board
 * @param {rows.GameRow | null | undefined} mine the player's ranked game on this deal
 */
function offer(view, today, { variant, date, par, careful, closed, closes_at, annulled, rest_day }, mine) {
  const closing = localTime(closes_at);
  if (closed || (mine && isOver(mine))) {
    return [
      h("p", closed ? "This day has closed. " : "You have had your ranked attempt. ", "This game is practice, and stays off the boards."),
      h(
        "div.row",
        button("Practise", () => startGame(view, variant, date, redirect), ".primary"),
        mine && buttonLink("Your result", path("game", mine.game)),
      ),
    ];
  }
  if (mine) {
    return [
      h("p.warning", h("strong", "Your ranked game is still open. "), `Its clock is running. Finish by ${closing}.`),
      h("div.row", link("Continue", path("game", mine.game), ".button.primary")),
    ];
  }
  if (date !== today.date) {
    return [
      h("p", `This day has ended, so it takes no new ranked games. Its deal opens for practice at ${closing}.`),
      h("div.row", link("Today's deal", path("daily", variant, today.date), ".button.primary")),
    ];
  }
  return [
    h(
      "p.warning",
      h("strong", "This is your one ranked attempt today. "),
      "The clock starts when you see the cards, and doesn't pause. ",
      !today.undo && "Undo is off. ",
      annulled && "The organiser has annulled this day, so it gives no points. ",
      rest_day && "It is a rest day, so it gives no points. ",
      `Par is ${par}. `,
      careful && `Without seeing the hidden cards, ${careful} can be reached. `,
      `Finish by ${closing}.`,
    ),
    h(
      "div.row",
      button("Start the clock", () => startRanked(view, variant, date), ".primary"),
      button("Warm up first", () => startGame(view, variant, "easy")),
    ),
  ];
}

/** @param {View} view @param {string} variant @param {string} date */
export function daily(view, variant, date) {
  requirePlayer();
  const info = variantInfo(variant);
  const noSuchDeal = () => refusal("not_found", "There is no such deal yet");
  if (!info || !/^\d{4}-\d\d-\d\d$/.test(date)) throw noSuchDeal();
  const emptyBoard = { variant, date, limit: 0 };
  let isFirst = true;
  return view.live(async (reader) => {
    const { read, peek } = reader;
    peek("board", emptyBoard); // asked for now, to save a round trip
    const today = await read("today");
    keepCommitments(today);
    if (date > today.date) throw noSuchDeal();
    const board = await read("board", emptyBoard);
    const mine = await ownAttempt(reader, today, board);
    if (isFirst && date === today.date && mine && !isOver(mine)) return redirect(path("game", mine.game));
    isFirst = false;
    return h(
      "div.narrow",
      panel(null, h("h1", info.title), h("p.muted", longDay(date)), offer(view, today, board, mine)),
      panel("How to play", lessonLink(info), paragraphs(info.rules)),
    );
  });
}
