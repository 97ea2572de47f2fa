// How a round stands and why, in a player's words.
/** @import { replies, rows } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";
import { clock, count, isOver } from "../lib/format.js";
import { isMe, session } from "../net/session.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)]}`;
/** @param {rows.Racer} racer */
export const isRacing = ({ status }) => status === "playing" || status === "stuck";
/** @param {replies.Race} room */
export const racersOf = ({ players }) => players.filter(({ game }) => game);
/** @param {replies.Race} room */
export const isMember = ({ players }) => players.some((row) => isMe(row) && row.present);
/** @param {replies.Race} room */
export const whoIsHere = ({ players }) => players.filter(({ present, away }) => present && !away);

/** "2nd of 7", or "joint 2nd of 7". @param {replies.Race} room @param {rows.Racer} racer */
export function placeOf(room, { rank }) {
  const racers = racersOf(room);
  const isShared = racers.filter((racer) => racer.rank === rank).length > 1;
  return `${isShared ? "joint " : ""}${ordinal(rank ?? 0)} of ${racers.length}`;
}

export const INTERRUPTED = "The host started a new round, which ended your game. You keep the place that you had.";

/** @param {replies.Race} room */
export function headline(room) {
  const { state, winner } = room;
  if (state === "countdown") return "Get ready";
  if (winner) return winner === session.name ? "You won the race!" : `${winner} won the race`;
  if (state === "waiting") return whoIsHere(room).length < 2 ? "Waiting for a rival" : "Ready to start";
  return state === "running" ? "The race is on" : "Nobody won the race";
}

/** What decided the round, if anything has. @param {replies.Race} room */
export function reason({ decided_by, winner, players, state }) {
  if (!decided_by) return "";
  const best = players.find(({ name }) => name === winner);
  if (decided_by === "first_win") {
    const first = best ? `First to get every card home, in ${clock(best.time_ms ?? 0)}.` : "";
    return state === "running" ? `${first} The others play on for their places.` : first;
  }
  const isTimeUp = decided_by === "time_limit";
  if (!winner && !players.some(({ home }) => home)) {
    return isTimeUp ? "Time ran out before anyone got a card home." : "Nobody got a card home.";
  }
  const end = isTimeUp ? "Time ran out" : "Nobody got every card home";
  const leavers = players.some(({ stopped }) => stopped === "left") ? " Whoever left comes last." : "";
  if (!best) return `${end}${winner ? "" : ", and nobody led alone"}.${leavers}`;
  const lead = `${count(best.home ?? 0, "card")} home after ${count(best.moves ?? 0, "move")}`;
  return `${end}, and ${isMe(best) ? "you" : best.name} led with ${lead}.${leavers}`;
}

/** The reader's own part in the round. @param {replies.Race} room */
export function ownPart(room) {
  const mine = room.players.find(isMe);
  if (!mine || !room.round) return "";
  if (!mine.game) return room.state === "finished" ? "" : "You play from the next round.";
  if (room.state === "countdown") return room.interrupted.includes(mine.name) ? INTERRUPTED : "";
  const place = placeOf(room, mine);
  if (mine.points !== null) return `You came ${place}, for ${count(mine.points, "point")}.`;
  return isOver(/** @type {{status: string}} */ (mine)) ? `You are ${place} so far.` : "";
}

/** @param {replies.Race} room */
export const story = (room) => h("p.story", [reason(room), ownPart(room)].filter(Boolean).join(" "));
