// What waits for the player elsewhere. It sits in the header, where it covers no card and moves nothing.
import { View } from "../lib/view.js";
import { session } from "../net/session.js";
import { roundNotice } from "../races/round-notice.js";
import { challengeNotice } from "../tournaments/challenge-notice.js";

/** @type {?{name: string, view: View}} */
let watching = null;

/** Follows the races and challenges of whoever is signed in. Call it again when that may have changed. */
export async function watchCalls() {
  if (watching?.name === session.name) return;
  watching?.view.end();
  watching = null;
  if (!session.name) return;
  const view = new View("", () => {});
  watching = { name: session.name, view };
  let redraw = () => {};
  view.listen(window, "hashchange", () => redraw());
  const region = await view.live((reader) => {
    ({ redraw } = reader);
    // A phone's header has room for one, and a race's clock is running.
    const [round, challenge] = [roundNotice(reader), challengeNotice(reader)];
    return round ?? challenge;
  });
  if (view.signal.aborted) return;
  document.getElementById("account")?.before(region);
  view.onEnd(() => region.remove());
}
