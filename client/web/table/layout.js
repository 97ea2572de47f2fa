// How the table will look after a move. This only carries cards from pile to pile: the server has judged the move.
import { cardsAt, placesOf, readMove } from "./moves.js";

/**
 * What a table shows: a game, a step of a replay, or what a move is about to make of one.
 * @typedef {object} Layout
 * @property {readonly (readonly string[])[]} tableau
 * @property {Record<string, number>} foundations
 * @property {number} stock
 * @property {readonly string[]} waste
 * @property {readonly (string | null)[]} [cells]
 * @property {readonly number[]} [face_down] how many cards lie under each pile
 * @property {readonly string[]} [known_stock]
 */

/** Stands for a drawn card until the server has named it. */
export const FACE_DOWN = "??";

/** @param {Layout} layout @returns {Layout} */
function afterDraw(layout) {
  const { stock, waste, known_stock: known = [] } = layout;
  if (!stock) return { ...layout, stock: waste.length - 1, waste: waste.slice(0, 1), known_stock: waste.slice(1) };
  return { ...layout, stock: stock - 1, waste: [...waste, known[0] ?? FACE_DOWN], known_stock: known.slice(1) };
}

/**
 * A card that the move uncovers stays face down, as only the server knows it.
 * @param {Layout} layout @param {string} text a card's move or "draw" @returns {Layout}
 */
export function afterMove(layout, text) {
  const move = readMove(text);
  if (!move) return afterDraw(layout);
  const [target] = placesOf(layout, move);
  const cards = cardsAt(layout, move.from).slice(-move.count);
  /** @param {string} place @param {readonly string[]} pile */
  const changed = (place, pile) =>
    place === move.from ? pile.slice(0, -move.count) : place === target ? [...pile, ...cards] : pile;
  const suit = target[1];
  return {
    ...layout,
    tableau: layout.tableau.map((pile, index) => changed(`t${index + 1}`, pile)),
    cells: layout.cells?.map((card, index) => changed(`c${index + 1}`, card ? [card] : [])[0] ?? null),
    foundations: move.to === "f" ? { ...layout.foundations, [suit]: layout.foundations[suit] + 1 } : layout.foundations,
    waste: changed("w", layout.waste),
  };
}
