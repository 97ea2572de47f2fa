// The read-only key in a table's address, which opens that table without signing in.
/** @import { Reader } from "../lib/live.js" */
/** @import { View } from "../lib/view.js" */
import { session } from "../net/session.js";

/** For the header's link to the boards, which has no key. It lasts until the page is loaded again. @type {?string} */
let lastKey = null;

/** Whether this visitor could read no table without a key. */
export const needsKey = () => !session.name && !session.about.public_boards;

/**
 * Fills in what the address leaves out, and gives the key with whose tables it opens.
 * @param {View} view @param {Reader} reader
 */
export async function heldKey({ query }, { read }) {
  if (needsKey() && lastKey) query.key ??= lastKey;
  if (!query.key) return null;
  try {
    const { club, name } = await read("key_info", { read_key: query.key });
    lastKey = query.key;
    if (needsKey() && club) query.club ??= String(club);
    return { secret: query.key, club, name };
  } catch (/** @type {any} */ error) {
    if (error.code !== "forbidden") throw error;
    lastKey = null;
    if (needsKey() || (query.club && !session.name)) throw error;
    return null; // they may well get in without it
  }
}
