// What can change about a game without a move: its player's name, whether it counts, and who may see it.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h, patch } from "../lib/dom.js";
import { dealName } from "../lib/format.js";
import { countingBadge } from "../lib/widgets.js";

/**
 * Gives `show` the facts, now and at each change. The view starts again when the game opens to the reader, or closes.
 * @param {View} view @param {number} game @param {(facts: replies.GameFacts) => void} show
 */
export function followFacts(view, game, show) {
  /** @type {boolean | undefined} */
  let wasOpen;
  const following = view.live(async ({ read }) => {
    const facts = await read("game_facts", { game }).catch(() => null); // the view's own request tells why not
    if (wasOpen === !facts) view.refresh();
    wasOpen = Boolean(facts);
    if (facts) show(facts);
  });
  view.aside(() => following);
}

/** "Ann · 25 Dec 2026", kept up to date. @param {View} view @param {number} game */
export function liveSubtitle(view, game) {
  const element = h("span");
  followFacts(view, game, (facts) =>
    patch(element, h("bdi", facts.name), ` · ${dealName(facts)}`, countingBadge(facts)),
  );
  return element;
}
