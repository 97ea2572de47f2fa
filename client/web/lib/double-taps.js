// Keeps the second tap of a double tap from pressing whatever the first one has put under the finger.

const DOUBLE_TAP_MS = 500;

/** @type {?Animation} */
let pause = null;

/** Makes an element ignore taps and clicks for as long as a double tap lasts. @param {Element} element */
export const shieldFromDoubleTap = (element) => element.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);

/** Shields the whole page, as an action's answer may redraw any of it. Cancel the animation to end that early. */
export function pauseTaps() {
  pause?.cancel();
  pause = shieldFromDoubleTap(document.body);
  return pause;
}

export const areTapsPaused = () => pause?.playState === "running";
