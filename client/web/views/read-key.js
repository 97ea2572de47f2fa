// The read-only key in a table's address, which opens that table without signing in.
/** @import { Reader } from "../lib/live.js" */
/** @import { View } from "../lib/view.js" */
import { recall, remember } from "../lib/storage.js";
import { session } from "../net/session.js";

// The header's link to the boards has no key, so the last one that worked is remembered.
const LAST_KEY = "read-key";

/** Whether this visitor could read no table without a key. */
export const needsKey = () => !session.name && !session.about.public_boards;

/**
 * Fills in what the address leaves out, and gives the key with whose tables it opens.
 * @param {View} view @param {Reader} reader
 */
export async function heldKey({ query }, { read }) {
  const lastKey = recall(LAST_KEY);
  if (needsKey() && lastKey) query.key ??= lastKey;
  if (!query.key) return null;
  try {
    const { club, name } = await read("key_info", { read_key: query.key });
    if (needsKey()) remember(LAST_KEY, query.key);
    if (needsKey() && club) query.club ??= String(club);
    return { secret: query.key, club, name };
  } catch (/** @type {any} */ error) {
    if (error.code !== "forbidden") throw error;
    if (query.key === lastKey) remember(LAST_KEY, null);
    if (needsKey() || (query.club && !session.name)) throw error;
    return null; // they may well get in without it
  }
}
