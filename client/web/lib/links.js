// The page's own addresses.
import { HOME } from "./storage.js";

// A proxy may log a path, so only these views are named in one. Any other may hold a code that must stay private.
const IN_PATH = /^#\/(?=(board|season|daily|replay|race|follow|tournament)\b)/;

/** `path("player", "a/b")` is "#/player/a%2Fb". A last object becomes the query. */
export function path(...parts) {
  const fields = parts.at(-1)?.constructor === Object ? parts.pop() : {};
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

/** A link to pass on. A chat never sees what follows `#`, so where it can, it names the view in its path. */
export const absolute = (hash) => new URL(hash.replace(IN_PATH, "to/").replace(/^#\/join\//, "to/join#/"), HOME).href;

export const go = (hash) => location.assign(hash);

/** Goes on without leaving the present view for Back to return to. */
export const redirect = (hash) => location.replace(hash);
