// Streaks, as the result and Today show them.
/** @import { rows } from "fairdeal-protocol" */
import { h } from "./dom.js";

/** It is lit once today is part of it. @param {rows.Streak} streak @param {string} icon @param {string} text */
const chip = (streak, icon, text) =>
  h(streak.has_today ? "span.streak.lit" : "span.streak", h("span", { "aria-hidden": "true" }, icon), text);

/** @param {?rows.Streak} [streak] */
export const daysPlayed = (streak) =>
  streak?.days ? chip(streak, "🔥", streak.days > 1 ? `${streak.days} days in a row` : "1 day played") : null;

/** @param {?rows.Streak} [streak] @param {string} [title] its game's, where that isn't plain */
export const winStreak = (streak, title) =>
  streak?.days ? chip(streak, "★", `${title ? `${title}: win` : "Win"} streak ${streak.days}`) : null;
