// Where piles and cards lie, in pixels, for a table of any size.
import { cellsOf } from "./shape.js";
/** @import { Shape } from "./shape.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * @typedef {object} Geometry
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {boolean} isTall whether cards are so narrow, and room so ample, that a rank stands above its suit
 * @property {boolean} holdsRuns whether a pile is known by its two ends, so that its middle may close up
 * @property {Map<string, Box>} rooms the most that each pile may take up
 */

const FOUNDATIONS = ["fC", "fD", "fH", "fS"];
const WIDEST_CARD = 120;
const NARROW_CARD = 44;
const CARD_SHAPE = 1.4;
const TALL_CARD_SHAPE = 1.7;
const OF_COLUMN = 0.93; // a card's part, where width is short
const LOOSEST_COLUMN = 1.22;
const GAP = 6;
const UPRIGHT_PHONE = 500; // the widest table of one
const LOOSEST_WASTE = 0.42; // of a card's width, from one card to the next
const TIGHTEST_WASTE = 0.22;
const FACE_DOWN_STEP = 0.17; // of a card's width
const SIDE_COLUMN = 1.25; // of a pile's column, so that there is a gap

/**
 * @param {{width: number, height: number}} table
 * @param {Shape} shape
 * @param {number} label the height of a key's label above each pile
 * @returns {Geometry}
 */
export function arrange(table, shape, label) {
  const fewestColumns = Math.max(7, (shape.hasStock ? 3 : 0) + shape.cells + FOUNDATIONS.length);
  const usual = foundationsAbove(table, shape, label, Math.max(fewestColumns, Math.ceil(shape.piles / shape.rows)));
  let other = usual;
  if (shape.rows > 1) other = foundationsAbove(table, shape, label, fewestColumns);
  else if (!shape.spreadsWaste && sidePlaces(shape).length <= 4) other = foundationsBeside(table, shape, label);
  // The usual one matches the keyboard's rows, so another must be clearly larger.
  return other.width > usual.width * 1.1 ? other : usual;
}

/** @param {{width: number, height: number}} table @param {Shape} shape @param {number} label @param {number} columns */
function foundationsAbove(table, shape, label, columns) {
  const { piles, cells, hasStock, spreadsWaste } = shape;
  const rows = Math.ceil(piles / columns);
  // A waste that should be in view gets a row of its own, where it has no room beside the foundations.
  const hasWasteRow = spreadsWaste && table.width <= UPRIGHT_PHONE && table.height > table.width * 0.7;
  const topRows = hasWasteRow ? 2 : 1;
  const spare = table.height - (rows + topRows) * (label + GAP);
  const cardWidthsHigh = topRows * CARD_SHAPE + (rows === 1 ? 5.2 : rows * (hasWasteRow ? 1.95 : 2.1));
  const width = Math.floor(Math.min((table.width / columns) * OF_COLUMN, spare / cardWidthsHigh, WIDEST_CARD));
  const isTall = rows === 1 && width < NARROW_CARD && spare > width * 9;
  const height = Math.round(width * (isTall ? TALL_CARD_SHAPE : CARD_SHAPE));
  const pitch = Math.min(table.width / columns, width * LOOSEST_COLUMN);
  const x = (/** @type {number} */ column) => (table.width - pitch * columns) / 2 + pitch * column;
  const room = Math.min((spare - topRows * height) / rows, rows === 1 ? Infinity : height * 2.4);
  const top = { y: label + 2, width: pitch, height };

  const rooms = new Map();
  if (hasStock) {
    rooms.set("stock", { ...top, x: x(0) });
    if (hasWasteRow) rooms.set("w", { x: x(0), y: top.y + height + GAP + label, width: pitch * columns, height });
    else rooms.set("w", { ...top, x: x(1), width: pitch * (columns - cells - 5) });
  }
  const firstFoundation = hasStock || cells ? columns - 4 : (columns - 4) / 2;
  const firstCell = hasStock ? firstFoundation - cells : 0;
  cellsOf(shape).forEach((place, index) => rooms.set(place, { ...top, x: x(firstCell + index) }));
  FOUNDATIONS.forEach((place, index) => rooms.set(place, { ...top, x: x(firstFoundation + index) }));
  for (let pile = 0; pile < piles; pile++) {
    const y = top.y + topRows * (height + GAP + label) + Math.floor(pile / columns) * (room + GAP + label);
    rooms.set(`t${pile + 1}`, { x: x(pile % columns), y, width: pitch, height: room });
  }
  return { width, height, isTall, holdsRuns: rows > 1, rooms };
}

/** @param {Shape} shape */
const sidePlaces = (shape) => [...(shape.hasStock ? ["stock", "w"] : []), ...cellsOf(shape)];

/**
 * For a low, wide table: the foundations are on the left of the piles, and any other places on the right.
 * @param {{width: number, height: number}} table @param {Shape} shape @param {number} label
 */
function foundationsBeside(table, shape, label) {
  const { piles } = shape;
  const others = sidePlaces(shape);
  const columns = piles + SIDE_COLUMN * (others.length ? 2 : 1);
  const y = label + 2;
  const room = table.height - y - 2;
  const tallest = Math.min(room / 4 - 3, (room + label) / Math.max(1, others.length) - label - 3);
  const width = Math.floor(Math.min((table.width / columns) * OF_COLUMN, tallest / CARD_SHAPE, WIDEST_CARD));
  const height = Math.round(width * CARD_SHAPE);
  const pitch = Math.min(table.width / columns, width * LOOSEST_COLUMN);
  const left = (table.width - pitch * columns) / 2;

  const rooms = new Map();
  FOUNDATIONS.forEach((place, index) =>
    rooms.set(place, { x: left, y: y + index * (height + 4), width: pitch, height }),
  );
  others.forEach((place, index) =>
    rooms.set(place, { x: left + pitch * (columns - 1), y: y + index * (height + 4 + label), width: pitch, height }),
  );
  for (let pile = 0; pile < piles; pile++) {
    rooms.set(`t${pile + 1}`, { x: left + pitch * (pile + SIDE_COLUMN), y, width: pitch, height: room });
  }
  return { width, height, isTall: false, holdsRuns: false, rooms };
}

/**
 * How a pile's cards lie within its room, and how large their ranks are.
 * @param {Geometry} geometry @param {string} place @param {number} cards face up @param {number} [faceDown] under them
 * @returns {{spot: (index: number) => {x: number, y: number}, rank: number, isStacked: boolean}}
 *   `spot` counts from the lowest face-up card, so the face-down ones have negative indexes
 */
export function spread({ width, height, isTall, holdsRuns, rooms }, place, cards, faceDown = 0) {
  const room = /** @type {Box} */ (rooms.get(place));
  const column = /** @type {Box} */ (rooms.get("fC"));
  const margin = (column.width - width) / 2;
  const plainRank = Math.max(width * 0.27, Math.min(width * 0.47, 22));
  const tallRank = width * 0.78;
  if (place[0] !== "t") {
    const length = place === "w" ? Math.max(0, room.width - 2 * margin - width) : 0;
    const showing = Math.min(cards, 1 + Math.floor(length / (width * TIGHTEST_WASTE)));
    const step = Math.min(width * LOOSEST_WASTE, length / Math.max(1, showing - 1));
    const hidden = Math.max(0, cards - showing);
    const spot = (/** @type {number} */ index) => ({ x: margin + Math.max(0, index - hidden) * step, y: 0 });
    return { spot, rank: isTall ? tallRank : plainRank, isStacked: isTall };
  }

  // Face-down cards give way first, as there is nothing on them to read.
  const shareOfRoom = (room.height - height) / (faceDown + 4 * Math.max(1, cards - 1));
  const downStep = Math.min(width * FACE_DOWN_STEP, shareOfRoom);
  const top = faceDown * downStep;
  const slack = room.height - height - top;
  const roomForEach = slack / Math.max(1, cards - 1);
  const stackedRank = Math.min(tallRank, roomForEach / 1.68);
  const isStacked = isTall && stackedRank > plainRank * 1.15;
  const fan = isStacked ? stackedRank * 1.68 : Math.max(width * 0.32, plainRank * (holdsRuns ? 1.1 : 1.35));
  const first = Math.min(fan, holdsRuns && cards > 2 ? slack * 0.75 : roomForEach);
  const step = Math.min(fan, (slack - first) / Math.max(1, cards - 2));
  return {
    spot: (index) => ({ x: margin, y: top + (index > 0 ? first + (index - 1) * step : index * downStep) }),
    rank: isStacked ? stackedRank : Math.min(plainRank, Math.max(10, first * 0.98)),
    isStacked,
  };
}
