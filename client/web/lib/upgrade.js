// After the server's upgrade, an open page reloads itself at a moment when the player loses nothing by it.
import { waitingActions } from "./actions.js";
import { pageVersion } from "./loading.js";

const LOOK_EVERY_MS = 1500;
const RELOAD_AT_MOST_EVERY_MS = 60000;

let isWaiting = false;

/** At most once a minute for one version, as nodes of two versions could send a page round in circles. */
export function reloadOnce() {
  const last = history.state?.reloaded;
  if (last?.from === pageVersion && Date.now() - last.at < RELOAD_AT_MOST_EVERY_MS) return;
  history.replaceState({ ...history.state, reloaded: { from: pageVersion, at: Date.now() } }, "");
  location.reload();
}

function isOccupied() {
  const isInAGame = document.querySelector(".stage") && !document.querySelector(".stage .result");
  const isInARoom = /^#\/(race|follow)\//.test(location.hash); // a round may start at any moment
  const hasTyped = [...document.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);
  const isMidway = document.querySelector("dialog[open], main[inert], [aria-busy=true], .qr");
  return Boolean(isInAGame || isInARoom || hasTyped || isMidway || waitingActions().length);
}

/** @param {() => ?string} serverVersion that of the page which the server has now, or null while it is out of reach */
export function reloadIfOutdated(serverVersion) {
  const isOutdated = () => ![null, pageVersion].includes(serverVersion());
  if (isWaiting || !isOutdated()) return;
  isWaiting = true;
  let freeLooks = 0;
  setInterval(() => {
    // Two in a row, which leaves a moment to see a game's end.
    freeLooks = isOutdated() && !isOccupied() ? freeLooks + 1 : 0;
    if (freeLooks >= 2) reloadOnce();
  }, LOOK_EVERY_MS);
}
