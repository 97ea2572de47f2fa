// Shows an unanswered challenge on every page. It sits in the header, where it covers no card and moves nothing.
import { h } from "../lib/dom.js";
import { path } from "../lib/links.js";
import { announce, toast } from "../lib/notices.js";
import { View } from "../lib/view.js";
import { session } from "../net/session.js";
import { awaitsMyAnswer } from "./words.js";

/** The codes of those that the player has been told of. @type {Set<string>} */
const told = new Set();
/** @type {?{name: string, view: View}} */
let watching = null;

/** @param {import("../lib/live.js").Reader} reader */
function notice({ peek }) {
  const waiting = peek("tournaments")?.rows.filter(awaitsMyAnswer) ?? [];
  for (const { code, maker } of waiting.filter((each) => !told.has(each.code))) {
    told.add(code);
    // A toast would lie over the cards.
    (document.body.classList.contains("at-table") ? announce : toast)(`${maker} challenges you`);
  }
  if (!waiting.length) return null;
  const [href, text] =
    waiting.length > 1
      ? [path("tournaments"), `${waiting.length} challenges`]
      : [path("tournament", waiting[0].code), "Challenge"];
  return h("a.challenged", { href }, h("span", text));
}

/** Follows the challenges of whoever is signed in. Call it again when that may have changed. */
export async function watchChallenges() {
  if (watching?.name === session.name) return;
  watching?.view.end();
  watching = null;
  if (!session.name) return;
  const view = new View("", () => {});
  watching = { name: session.name, view };
  const region = await view.live(notice);
  if (view.signal.aborted) return;
  document.getElementById("account")?.before(region);
  view.onEnd(() => region.remove());
}
