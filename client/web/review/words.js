// A review in the player's words.
/** @import { replies, rows } from "fairdeal-protocol" */
import { count } from "../lib/format.js";

/**
 * As the player's counter had it, where an auto counts each of its cards: "12", or "12–15".
 * @param {replies.Replay} record
 * @param {number} index into its log
 */
export function moveNumber({ layouts }, index) {
  const first = layouts[index].moves + 1,
    last = layouts[index + 1].moves;
  return first === last ? String(first) : `${first}–${last}`;
}

/**
 * What a move did, to follow its name.
 * @param {rows.ReviewNote} note
 * @param {replies.Review} review
 * @param {replies.Replay} record
 */
export function noteText({ index, kind, cost, taken_back, average_cost }, { finishing }, { log, layouts }) {
  const drawsOntoAce = log[index] === "draw" && layouts[index].waste?.at(-1)?.[0] === "A";
  if (kind === "risky" && drawsOntoAce) return "buried an ace";
  if (kind === "losing") return taken_back ? "was losing, but taken back" : "lost the game";
  if (kind === "slow") return `cost ${count(cost, "move")}`;
  if (kind === "risky") return `was a poor bet (+${average_cost} on average)`;
  return finishing ? "is still being judged" : "couldn't be judged in time";
}

/** @param {rows.ReviewStep} step */
export const luckText = ({ cost }) => `cost ${cost ? count(cost, "move") : "the game"} by bad luck. It was no mistake`;

/**
 * @param {replies.Review} review
 * @param {replies.Replay} record
 */
export function summary(review, record) {
  const hasMistakes = review.risks.length > 0 || review.notes.some((note) => note.kind !== "unknown");
  return [
    findings(review, record),
    review.finishing && "The solver is still at work…",
    !review.finishing && !review.complete && "The solver ran out of time on some moves.",
    review.withheld && hasMistakes && "Better moves open once nobody can compete on this deal.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {replies.Review} review
 * @param {replies.Replay} record
 */
function findings({ verdict, losing_move, notes, steps, blind, mistakes, luck, complete, par }, record) {
  if (verdict === "unwinnable") return "This deal couldn't be won.";
  if (losing_move !== null) {
    const cause = steps?.[losing_move].unlucky ? ", and was lost by bad luck" : "";
    return `It could be won until move ${moveNumber(record, losing_move)}${cause}.`;
  }
  const over = (mistakes ?? 0) + (luck ?? 0);
  // A par that wasn't proven may be longer than the win that the review compares with.
  const best = par && par !== record.par ? `the shortest win found (${par})` : "par";
  if (over) return `${over} over ${best}${blind ? `: ${mistakes} from mistakes, ${luck} from luck` : ""}.`;
  if (notes.some((note) => note.kind === "slow")) return "These moves made the game longer.";
  if (!complete) return "";
  if (record.status === "won") return "No move was wasted.";
  if (steps?.at(-1)?.verdict === "unknown") return "Whether it could still be won is secret for now.";
  return "It could still be won when it ended.";
}
