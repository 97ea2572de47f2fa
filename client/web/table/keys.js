// The keyboard, in any layout.
/** @import { View } from "../lib/view.js" */

export const PILE_KEYS = "1234567890qwertyuiop";

/** The cells take the second row of keys, after any piles that are on it. @param {number} piles */
export const cellKeys = (piles) => PILE_KEYS.slice(Math.max(10, piles));

/**
 * The key as its cap is labelled in Latin letters and digits, so that the labels on piles and tools stay true.
 * A Latin letter counts as typed, wherever the layout has it. Otherwise the key's position decides: AZERTY has signs
 * in front of its digits, and a Russian keyboard has QWERTY's letters printed beside its own.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "", shiftKey }) {
  if (/^[a-z0-9?]$/i.test(key)) return key.toLowerCase();
  if (/^Digit\d$/.test(code) && !shiftKey) return code.slice(-1);
  const isOtherScript = /^[\p{L}\p{M}]{1,2}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  // Greek and Hebrew have signs in the places of Q and W.
  if (/^Key[A-Z]$/.test(code) && (isOtherScript || (/^Key[QW]$/.test(code) && /^[;/']$/.test(key)))) {
    return code.slice(-1).toLowerCase();
  }
  return key === "؟" ? "?" : key;
}

/**
 * Calls `actions[key]` for keys that aren't meant for a field, a dialog or the focused button.
 * @param {View} view @param {Record<string, (() => unknown) | undefined>} actions
 */
export function onKeys(view, actions) {
  view.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const key = keyOf(event);
    const action = Object.hasOwn(actions, key) && actions[key];
    const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isIn("dialog, select, textarea, input:not([type=checkbox], [type=range])")) return;
    // A held key would spend moves, and draws can't always be undone.
    if (event.repeat && (key === "Enter" || (action && !key.startsWith("Arrow")))) return event.preventDefault();
    if (!action || (key === " " && isIn("button, [type=checkbox]:focus-visible"))) return;
    event.preventDefault();
    action();
  });
}
