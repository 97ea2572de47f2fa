// How the table will look after a move. This only carries cards from pile to pile: the server has judged the move.
import { cardsAt, placesOf, readMove } from "./moves.js";

/**
 * What a table shows: a game, a step of a replay, or what a move is about to make of one.
 * @typedef {object} Layout
 * @property {readonly (readonly string[])[]} tableau
 * @property {Record<string, number>} foundations
 * @property {number} stock
 * @property {readonly string[]} waste
 */

/** Stands for a drawn card until the server has named it. */
export const FACE_DOWN = "??";

/** @param {Layout} layout @param {string} text a card's move or "draw", into a pile or "e" @returns {Layout} */
export function afterMove(layout, text) {
  const move = readMove(text);
  if (!move) return { ...layout, stock: layout.stock - 1, waste: [...layout.waste, FACE_DOWN] };
  const [target] = placesOf(layout, move);
  const cards = cardsAt(layout, move.from).slice(-move.count);
  /** @param {string} place @param {readonly string[]} pile */
  const changed = (place, pile) =>
    place === move.from ? pile.slice(0, -move.count) : place === target ? [...pile, ...cards] : pile;
  const suit = target[1];
  return {
    tableau: layout.tableau.map((pile, index) => changed(`t${index + 1}`, pile)),
    foundations: move.to === "f" ? { ...layout.foundations, [suit]: layout.foundations[suit] + 1 } : layout.foundations,
    stock: layout.stock,
    waste: changed("w", layout.waste),
  };
}
