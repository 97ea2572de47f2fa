// Draws whatever piles arrive, and flies cards between them. The sizes are in cards.css.
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { SUITS, cardElement, cardName, suitIcon } from "./cards.js";
import { cardsAt, placesOf, readMove } from "./moves.js";

export const PILE_KEYS = "1234567890qwertyuiop";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  piles = new Map();
  #cards = new Map();

  /** @param {Object} layout a game, or one layout of a replay @param {boolean} playable whether piles are buttons */
  constructor(layout, playable, { hasStock, rows }) {
    const pile = (place, name, key, ...children) => {
      const attributes = { "data-place": place, "data-name": name, role: !playable && "group" };
      const element = h(
        playable ? "button.pile" : "div.pile",
        attributes,
        playable && key && h("kbd", key),
        h("span.slot", children),
        h("span.cards"),
      );
      this.piles.set(place, element);
      return element;
    };
    this.element = h(
      "div.table",
      { role: "group", "aria-label": "Card table", "data-rows": rows, "data-has-stock": hasStock },
      h(
        "div.spread",
        h(
          "div.top",
          hasStock && [pile("stock", "Stock", "d"), pile("w", "Waste", "s")],
          Object.entries(SUITS).map(([suit, name]) =>
            pile(`f${suit}`, `Foundation of ${name}`, suit === "C" && "f", suitIcon(suit)),
          ),
        ),
        h(
          "div.tableau",
          layout.tableau.map((_, index) => pile(`t${index + 1}`, `Pile ${index + 1}`, PILE_KEYS[index])),
        ),
      ),
    );
    this.show(layout);
  }

  cardsIn(place) {
    return [...this.piles.get(place).lastChild.children];
  }

  show(layout) {
    const moved = [];
    const stock = this.piles.get("stock");
    const animate = this.element.isConnected && !reducedMotion.matches;
    for (const [place, pile] of this.piles) {
      for (const card of cardsAt(layout, place)) {
        if (!this.#cards.has(card)) this.#cards.set(card, cardElement(card));
        const element = this.#cards.get(card);
        const wasDropped = element.classList.contains("dropped");
        if (animate && (wasDropped || !pile.contains(element))) {
          moved.push([element, (element.isConnected ? element : (stock ?? pile)).getBoundingClientRect()]);
        }
      }
    }
    for (const element of this.element.querySelectorAll(".dropped")) {
      element.classList.remove("dropped");
      element.style.translate = "";
    }
    this.layout = layout;
    this.element.style.setProperty("--longest", Math.max(...layout.tableau.map((pile) => pile.length)));
    for (const place of this.piles.keys()) this.#stack(place);
    fly(moved);
  }

  #stack(place) {
    const pile = this.piles.get(place);
    const cards = cardsAt(this.layout, place);
    let contents = (place[0] === "f" ? cards.slice(-1) : cards).map(cardName).join(", ");
    if (place === "stock") {
      pile.dataset.count = pile.querySelector(".slot").textContent = this.layout.stock;
      contents = count(this.layout.stock, "card");
    }
    pile.dataset.label = `${pile.dataset.name}: ${contents || "empty"}`;
    pile.setAttribute("aria-label", pile.dataset.label);
    const elements = cards.map((card) => this.#cards.get(card));
    for (const element of this.cardsIn(place)) if (!elements.includes(element)) element.remove();
    pile.classList.toggle("empty", !cards.length);
    pile.style.setProperty("--cards", cards.length);
    elements.forEach((element, index) => {
      element.style.setProperty("--index", index);
      const there = pile.lastChild.children[index];
      if (there !== element) pile.lastChild.insertBefore(element, there ?? null);
    });
  }

  /** Lifts the picked cards and rings the targets. @param {?{from: string, count: number}} pick */
  mark(pick, targets = []) {
    for (const [place, pile] of this.piles) {
      const isPicked = place === pick?.from,
        isTarget = targets.includes(place);
      pile.classList.toggle("target", isTarget);
      pile.setAttribute(
        "aria-label",
        pile.dataset.label + (isPicked ? ", picked" : isTarget ? ", a legal target" : ""),
      );
      this.cardsIn(place)
        .reverse()
        .forEach((card, depth) => card.classList.toggle("picked", isPicked && depth < pick.count));
    }
  }

  /** Points out a move that could be played now, or none. */
  markMove(text) {
    const move = readMove(text);
    this.mark(move, move ? placesOf(this.layout, move).slice(0, 1) : text === "draw" ? ["stock"] : []);
  }
}

function fly(moved) {
  for (const [element] of moved) for (const flight of element.getAnimations()) flight.cancel();
  const flights = moved.map(([element, from]) => ({ element, from, to: element.getBoundingClientRect() }));
  // Cards going home together leave one by one, lowest first.
  const height = ({ element }) =>
    element.closest("[data-place^=f]") ? Number(element.style.getPropertyValue("--index")) : 0;
  const lowest = Math.min(...flights.map(height));
  for (const flight of flights) {
    const { element, from, to } = flight,
      turn = height(flight) - lowest;
    element.animate(
      [
        { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)`, zIndex: 40 - turn },
        { transform: "none", zIndex: 40 + turn },
      ],
      { duration: 220, delay: 70 * turn, easing: "ease-out", fill: "backwards" },
    );
  }
}
