// The hashes that this browser was shown while each day was open: its evidence in an audit.
import { recall, remember } from "../lib/storage.js";

export const commitmentSeen = (date, variant) => recall(`commitment:${date}:${variant}`);

/** Keeps the first hash of each deal, and a later one only in place of one that was withdrawn. */
export function keepCommitments({ date, deals }) {
  for (const { variant, commitment, withdrawn } of deals) {
    const seen = commitmentSeen(date, variant);
    if (!seen || withdrawn.includes(seen)) remember(`commitment:${date}:${variant}`, commitment);
  }
}

export async function askToday(view) {
  const today = await view.ask("today");
  keepCommitments(today);
  return today;
}
