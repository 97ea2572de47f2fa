// Taps and drags, by mouse, pen or finger.
import { cardsAt, isSource, longestRun, targetsOf } from "../table/moves.js";

const DRAG_PX = 8;

function overlap(a, b) {
  const along = (start, end) => Math.max(0, Math.min(a[end], b[end]) - Math.max(a[start], b[start]));
  return along("left", "right") * along("top", "bottom");
}

/** @param {import("../table/table.js").Table} table @param {import("./hand.js").Hand} hand */
export function usePointer(table, hand) {
  let drag = null,
    wasDragged = false;
  const placeOf = (event) => event.target.closest(".pile")?.dataset.place;
  const lyingIn = (place) => table.cardsIn(place).filter((card) => !card.classList.contains("dropped"));

  function lift({ from, y }) {
    const movable = lyingIn(from).slice(-longestRun(hand.game, from));
    const top = table.piles.get(from).getBoundingClientRect().top;
    const cards = movable.slice(
      Math.max(
        0,
        movable.findLastIndex((card) => top + card.offsetTop <= y),
      ),
    );
    for (const card of cards) card.classList.add("dragged");
    table.mark({ from, count: cards.length }, targetsOf(hand.game, from));
    return cards;
  }

  // Of the piles under the card: a legal one that it covers well, or else the one that it covers most.
  function landing({ from, cards }) {
    const card = cards[0].getBoundingClientRect();
    const legal = targetsOf(hand.game, from);
    const under = [...table.piles]
      .map(([place, pile]) => ({
        place,
        part: overlap(card, pile.getBoundingClientRect()) / (card.width * card.height),
      }))
      .filter(({ place, part }) => part > 0 && place !== "stock" && (place !== "w" || from === "w"))
      .sort((a, b) => b.part - a.part);
    return (under.find(({ place, part }) => part > 0.2 && legal.includes(place)) ?? under[0])?.place;
  }

  function release(event) {
    if (event.pointerId !== drag?.pointer) return;
    const { from, cards } = drag;
    const target = cards && event.type === "pointerup" && landing(drag);
    drag = null;
    if (!cards) return;
    wasDragged = true;
    // They stay where they fell until the server has answered.
    for (const card of cards) card.classList.replace("dragged", "dropped");
    hand.input(() => {
      const pile = cardsAt(hand.game, from),
        index = pile.indexOf(cards[0].dataset.card);
      if (index >= 0 && target && target !== from) return hand.drop(from, pile.length - index, target);
      table.show(hand.game);
      hand.hold(index >= 0 && target ? from : null);
    });
  }

  const listeners = {
    pointerdown(event) {
      if (drag?.cards) return;
      const from = placeOf(event);
      wasDragged = false;
      drag = event.button === 0 && from ? { from, pointer: event.pointerId, x: event.clientX, y: event.clientY } : null;
    },
    pointermove(event) {
      if (event.pointerId !== drag?.pointer || !event.buttons) return;
      const x = event.clientX - drag.x,
        y = event.clientY - drag.y;
      if (!drag.cards) {
        if (Math.hypot(x, y) < DRAG_PX || !isSource(hand.game, drag.from) || !lyingIn(drag.from).length) return;
        table.element.setPointerCapture(event.pointerId);
        drag.cards = lift(drag);
      }
      for (const card of drag.cards) card.style.translate = `${x}px ${y}px`;
    },
    pointerup: release,
    pointercancel: release,
    // A pile takes the focus only from the keyboard, so Space still draws after a click.
    mousedown: (event) => placeOf(event) && event.preventDefault(),
    click(event) {
      if (wasDragged && event.detail) return;
      const place = placeOf(event);
      hand.input(() => (place ? hand.tap(place) : hand.hold(null)));
    },
  };
  for (const [type, listener] of Object.entries(listeners)) table.element.addEventListener(type, listener);
}
