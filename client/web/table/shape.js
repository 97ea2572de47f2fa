// Which piles a table has. The server says so for each game, and it holds whatever the cards do.
/** @import { replies } from "fairdeal-protocol" */
import { variantInfo } from "../net/session.js";

/**
 * @typedef {object} Shape
 * @property {number} piles
 * @property {number} rows of piles
 * @property {number} cells
 * @property {boolean} hasStock and a waste
 * @property {boolean} hasRedeal whether a draw turns the waste over once the stock is empty
 * @property {boolean} spreadsWaste whether all of the waste should be in view
 */

/** @param {replies.Game | replies.Replay} game @returns {Shape} */
export function shapeOf(game) {
  const { tableau, cells = [] } = game.type === "replay" ? game.layouts[0] : game;
  const info = variantInfo(game.variant);
  return {
    piles: tableau.length,
    rows: info?.pile_rows ?? 1,
    cells: cells.length,
    hasStock: Boolean(game.has_stock),
    hasRedeal: Boolean(info?.has_redeal),
    spreadsWaste: Boolean(info?.spreads_waste),
  };
}

/** @param {Shape} shape @returns {string[]} */
export const cellsOf = ({ cells }) => Array.from({ length: cells }, (_, index) => `c${index + 1}`);
