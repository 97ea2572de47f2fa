// Which piles a table has, and how they are set out. It holds for a whole game, whatever the cards do.
/** @import { replies } from "fairdeal-protocol" */

// As many as a row of the keyboard has keys for.
const PILES_IN_A_ROW = 10;

/**
 * @param {replies.Game | replies.Replay} game
 * @returns {{hasStock: boolean, rows: number}}
 */
export function shapeOf(game) {
  const { tableau } = game.type === "replay" ? game.layouts[0] : game;
  return { hasStock: Boolean(game.has_stock), rows: Math.ceil(tableau.length / PILES_IN_A_ROW) };
}
