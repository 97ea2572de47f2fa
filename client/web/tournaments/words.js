// What a tournament or a challenge is called, and when it takes place by the reader's clock.
/** @import { replies, rows } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { clock, count } from "../lib/format.js";
import { msUntil } from "../net/connection.js";
import { session } from "../net/session.js";

/** @typedef {replies.Tournament | rows.TournamentListing} Heading */

const HOUR_MS = 3600000;

/** @type {Record<string, string>} */
const WHY_CANCELLED = {
  called_off: "Called off by its maker",
  missed: "Cancelled, as the server was off",
  unplayed: "Stopped, as nobody played for three weeks",
  results_lost: "Cancelled, as the server lost some of its results",
  withdrawn: "Withdrawn",
  declined: "Declined",
  lapsed: "Never answered",
  player_gone: "Cancelled, as one of the players has left",
};

/** Why a weekly tournament has no week to come. @type {Record<string, string>} */
export const WHY_STOPPED = {
  unplayed: "It no longer repeats, as nobody played for three weeks.",
  maker_left: "It no longer repeats, as its maker has left.",
  called_off: "It no longer repeats, as it was called off.",
};

/** @param {?string} name */
export const someone = (name) => h("bdi", name ?? "A former player");

/** @param {Heading} tournament */
export const nameOf = ({ name, challenge, maker, opponent }) =>
  challenge ? [someone(maker), " vs ", someone(opponent)] : h("bdi", name);

/** @param {Heading} tournament */
export const isUnanswered = ({ challenge, state, starts_at }) => challenge && state === "waiting" && !starts_at;

/** @param {Heading} tournament */
export const awaitsMyAnswer = (tournament) => isUnanswered(tournament) && tournament.opponent === session.name;

/** "Fri 25 Dec, 15:00". @param {string} instant */
export const dateAndTime = (instant) =>
  new Date(instant).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });

/** @param {number} minutes */
export function duration(minutes) {
  if (minutes % 1440 === 0) return count(minutes / 1440, "day");
  return minutes % 60 === 0 ? count(minutes / 60, "hour") : count(minutes, "minute");
}

/** @param {string} instant */
function timeLeft(instant) {
  const ms = msUntil(instant);
  const hours = Math.floor(ms / HOUR_MS);
  return hours < 24 ? clock(ms) : `${count(Math.floor(hours / 24), "day")} ${hours % 24} h`;
}

/** @param {string} instant */
const countdown = (instant) => h("time.time-left", { datetime: instant }, timeLeft(instant));

/** Keeps the countdowns of `timing` going while the view lasts. @param {View} view */
export function runCountdowns(view) {
  view.every(1000, () => {
    for (const time of document.querySelectorAll("time.time-left")) {
      time.textContent = timeLeft(/** @type {HTMLTimeElement} */ (time).dateTime);
    }
  });
}

/** Where it stands, in a line. @param {Heading} tournament */
export function timing(tournament) {
  const { state, cancelled, challenge, starts_at, ends_at } = tournament;
  if (cancelled) return WHY_CANCELLED[tournament.why_cancelled ?? ""] ?? "Cancelled";
  if (isUnanswered(tournament)) return awaitsMyAnswer(tournament) ? "Waiting for your answer" : "Not accepted yet";
  if (!starts_at || !ends_at) return "Starts as soon as its deals are chosen";
  // A challenge ends as soon as both have played, which is mostly before `ends_at`.
  if (state === "finished") return challenge ? "Finished" : `Ended ${dateAndTime(ends_at)}`;
  if (state === "running") return ["Ends in ", countdown(ends_at), ` (${dateAndTime(ends_at)})`];
  if (msUntil(starts_at) <= 0) return "Starts as soon as its deals are chosen";
  return ["Starts in ", countdown(starts_at), ` (${dateAndTime(starts_at)})`];
}

/** @param {rows.TournamentGame | null | undefined} game */
export const isDone = (game) => game?.status === "won" || game?.status === "lost";
