// Taps and drags, by mouse, pen or finger.
import { isSource, longestRun, targetsOf } from "../table/moves.js";
/** @import { Table } from "../table/table.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Mover } from "./mover.js" */

/** @typedef {{from: string, pointer: number, x: number, y: number, cards?: HTMLElement[]}} Drag */

const DRAG_PX = 8;
// A drag is a slip unless it goes this far, and most of a card's width.
const SLIP_PX = 22;
const SLIP_OF_CARD = 0.6;

/** @param {DOMRect} a @param {DOMRect} b */
function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, across) * Math.max(0, down);
}

/** @param {Event} event */
const placeOf = ({ target }) => /** @type {Element} */ (target).closest(".pile")?.getAttribute("data-place");

/** @param {Table} table @param {Hand} hand @param {Mover} mover */
export function usePointer(table, hand, mover) {
  /** @type {?Drag} */
  let drag = null;
  let wasDragged = false;
  // While a move is under way, `legal` is that of the position before it.
  const isAhead = () => mover.layout !== mover.game;
  const legalTargets = (/** @type {string} */ from) => (isAhead() ? [] : targetsOf(mover.game, from));

  /** @param {Drag} drag */
  function lift({ from, y }) {
    const lying = table.cardsIn(from).filter((card) => card.matches(".card:not(.dropped)"));
    const movable = lying.slice(from === "w" ? -1 : isAhead() ? 0 : -longestRun(mover.game, from));
    const touched = movable.findLastIndex((card) => table.roomOf(from).top + card.offsetTop <= y);
    const cards = movable.slice(Math.max(0, touched));
    for (const card of cards) card.classList.add("dragged");
    table.mark({ from, count: cards.length }, legalTargets(from));
    return cards;
  }

  /**
   * Of the piles under the card: a legal one that it covers well, or else the one that it covers most.
   * @param {string} from @param {DOMRect} card
   */
  function landing(from, card) {
    const under = [...table.piles.keys()]
      .map((place) => ({ place, part: overlap(card, table.roomOf(place)) / (card.width * card.height) }))
      .filter(({ place, part }) => part > 0 && place !== "stock" && (place !== "w" || from === "w"))
      .sort((a, b) => b.part - a.part);
    if (under[0]?.place === from) return from;
    const legal = legalTargets(from);
    return (under.find(({ place, part }) => part > 0.2 && legal.includes(place)) ?? under[0])?.place;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== drag?.pointer) return;
    const { from, cards, x, y } = drag;
    drag = null;
    if (!cards) return;
    wasDragged = true;
    // They may have left the hand already, if the game went on elsewhere.
    const isHeld = event.type === "pointerup" && cards[0].classList.contains("dragged");
    const card = cards[0].getBoundingClientRect();
    const isSlip = Math.hypot(event.clientX - x, event.clientY - y) < Math.max(SLIP_PX, card.width * SLIP_OF_CARD);
    const target = isHeld && (isSlip ? from : landing(from, card));
    if (target && target !== from) {
      // They lie where they fell until the move is known to be legal, or refused.
      for (const each of cards) each.classList.replace("dragged", "dropped");
      hand.drop(cards[0].dataset.card ?? "", from, target);
    } else {
      table.putBack(cards);
      hand.hold(target ? from : null);
    }
  }

  const on = table.element.addEventListener.bind(table.element);
  on("pointerdown", (event) => {
    if (drag?.cards) return;
    const from = placeOf(event);
    wasDragged = false;
    drag = event.button === 0 && from ? { from, pointer: event.pointerId, x: event.clientX, y: event.clientY } : null;
  });
  on("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer || !event.buttons) return;
    const x = event.clientX - drag.x;
    const y = event.clientY - drag.y;
    if (!drag.cards) {
      if (Math.hypot(x, y) < DRAG_PX || !isSource(mover.layout, drag.from)) return;
      const cards = lift(drag);
      if (!cards.length) return;
      table.element.setPointerCapture(event.pointerId);
      drag.cards = cards;
    }
    for (const card of drag.cards) if (card.classList.contains("dragged")) card.style.translate = `${x}px ${y}px`;
  });
  on("pointerup", release);
  on("pointercancel", release);
  // A pile takes the focus only from the keyboard, so Space still draws after a click.
  on("mousedown", (event) => placeOf(event) && event.preventDefault());
  on("click", (event) => {
    if (wasDragged && event.detail) return;
    const place = placeOf(event);
    if (place) hand.tap(place, event.timeStamp);
    else hand.hold(null);
  });
}
