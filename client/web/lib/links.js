// The page's own addresses.

/** `path("player", "a/b")` is "#/player/a%2Fb". A last object becomes the query. */
export function path(...parts) {
  const fields = parts.at(-1)?.constructor === Object ? parts.pop() : {};
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

export const absolute = (hash) => new URL(hash, location.href).href;
export const go = (hash) => location.assign(hash);

/** Goes on without leaving the present view for Back to return to. */
export const redirect = (hash) => location.replace(hash);
