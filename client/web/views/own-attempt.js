// The player's ranked game on one daily.
/** @import { replies } from "fairdeal-protocol" */
/** @import { Reader } from "../lib/live.js" */
import { session } from "../net/session.js";

/** @param {Reader} reader @param {replies.Today} today @param {{variant: string, date: string}} daily */
export async function ownAttempt({ read }, today, { variant, date }) {
  if (!session.name) return null;
  const day = date === today.date ? today : (await read("days", { until: date, limit: 1 })).rows[0];
  return day?.deals.find((deal) => deal.variant === variant)?.mine;
}
