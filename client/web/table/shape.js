// Which piles a table has. It holds for a whole game, whatever the cards do.
/** @import { replies } from "fairdeal-protocol" */

/** @typedef {{hasStock: boolean, piles: number, rows: number}} Shape */

// As many as a row of the keyboard has keys for.
const PILES_IN_A_ROW = 10;

/** @param {replies.Game | replies.Replay} game @returns {Shape} */
export function shapeOf(game) {
  const piles = (game.type === "replay" ? game.layouts[0] : game).tableau.length;
  return { hasStock: Boolean(game.has_stock), piles, rows: Math.ceil(piles / PILES_IN_A_ROW) };
}
