// Asking for a hint, and saying what it means.
import { capital, isOver } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import { describeMove } from "../table/moves.js";
import { followFacts } from "./facts.js";
import { startNewDeal } from "./start.js";
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */

/**
 * Tells why the server would refuse every hint in this game, or null if it wouldn't, now and when that changes.
 * @param {View} view @param {replies.Game} game @param {(reason: ?string) => void} tell
 */
export function followReasonForNoHints(view, { game, ranked, race, deal_from }, tell) {
  if (ranked || race) return tell("Hints are for practice games");
  if (deal_from === "practice") return tell(null);
  const until = deal_from === "daily" ? "its day closes" : "everyone has finished it";
  followFacts(view, game, ({ hints }) => tell(hints ? null : `There are no hints on this deal until ${until}`));
}

/**
 * @param {View} view
 * @param {() => replies.Game} current
 * @returns {Promise<?{move: ?string, words?: unknown}>} null if the game has moved on meanwhile
 */
export async function askForHint(view, current) {
  /** @type {replies.Hint} */
  const { verdict, move, version, reason } = await view.ask("hint", { game: current().game });
  const game = current();
  if (version !== game.version || isOver(game)) return null;
  if (move) return { move, words: reason && `Hint: ${capital(describeMove(game, move))}. It ${reason}.` };
  return { move, words: verdict === "unwinnable" ? noWin(view, game) : "No hint was found in time." };
}

/** @param {View} view @param {replies.Game} game */
function noWin(view, { can_undo, par, variant }) {
  // Only a deal with a par is known to have a win.
  if (par && can_undo) return "This position can't be won. Undo a few moves.";
  const another = button("New deal", () => startNewDeal(view, variant));
  if (can_undo) return ["This position can't be won. Undo may help, unless the deal itself has no win.", another];
  return [par ? "This position can't be won." : "This deal can't be won.", another];
}
