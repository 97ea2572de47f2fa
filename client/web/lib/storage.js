// What this browser remembers. Servers under different paths of one host keep apart.

export const HOME = new URL("../..", import.meta.url);
const PREFIX = `fairdeal:${HOME.pathname}:`;
const unsaved = new Map(); // for browsers that refuse storage

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {?string} value null forgets it */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
  } catch {
    unsaved.set(name, value);
  }
}

export function onChangeInAnotherTab(name, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + name && listener());
}
