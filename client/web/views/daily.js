// The step before a daily deal, so that nobody spends their one attempt by accident.
import { h } from "../lib/dom.js";
import { isOver, longDay } from "../lib/format.js";
import { path, redirect } from "../lib/links.js";
import { button, panel, paragraphs } from "../lib/widgets.js";
import { askToday } from "../net/commitments.js";
import { refusal } from "../net/connection.js";
import { requirePlayer, variantInfo } from "../net/session.js";
import { startGame } from "../play/start.js";

export async function daily(view, variant, date) {
  requirePlayer();
  const today = await askToday(view);
  const info = variantInfo(variant);
  if (!info || !/^\d{4}-\d\d-\d\d$/.test(date) || date > today.date)
    throw refusal("not_found", "There is no such deal yet");
  const deal = date === today.date && today.deals.find((each) => each.variant === variant);
  if (deal?.mine && !isOver(deal.mine)) return redirect(path("game", deal.mine.game));
  const start = (text) => button(text, () => startGame(view, variant, date, redirect), ".primary");
  const ranked = () => [
    h(
      "p.warning",
      h("strong", "This is your one ranked attempt today. "),
      "The clock starts when you see the cards, and doesn't pause. ",
      !today.undo && "Undo is off. ",
      `Par is ${deal.par}.`,
      deal.careful && ` Without seeing the stock, ${deal.careful} can be reached.`,
    ),
    h(
      "div.row",
      start("Start the clock"),
      button("Warm up first", () => startGame(view, variant, "easy")),
    ),
  ];
  return h(
    "div.narrow",
    panel(
      null,
      h("h1", info.title),
      h("p.muted", longDay(date)),
      deal && !deal.mine ? ranked() : [h("p", "This game is practice, and stays off the boards."), start("Practise")],
    ),
    panel("How to play", paragraphs(info.rules)),
  );
}
