// Tells of an unanswered challenge, wherever the player is.
import { h } from "../lib/dom.js";
import { path } from "../lib/links.js";
import { announce, toast } from "../lib/notices.js";
import { awaitsMyAnswer } from "./words.js";

/** The codes of those that the player has been told of. @type {Set<string>} */
const told = new Set();

/** @param {import("../lib/live.js").Reader} reader */
export function challengeNotice({ peek }) {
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
