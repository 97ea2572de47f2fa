// How to play: the server's rules, and this page's controls.
import { h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { paragraphs } from "../lib/widgets.js";
import { variantInfo } from "../net/session.js";

const KEYS = [
  ["1…0 q…p", "Pick a pile, then play to another"],
  ["s", "Pick the waste"],
  ["q w e r", "Pick a cell, or play to it"],
  ["c", "Play to a free cell. After a game, copy the result"],
  ["f", "Send the pick home (or its own key again)"],
  ["↑ ↓", "Pick more or less of a run"],
  ["Esc", "Drop the pick"],
  ["d Space", "Draw"],
  ["z", "Undo"],
  ["a", "Auto: send the safe cards home"],
  ["h", "Hint, in practice"],
  ["x", "Resign"],
  ["?", "Help"],
];

export const controls = () => [
  h(
    "p",
    "Drag a card, or tap it and then a ringed place. One tap sends a card home where that is safe, " +
      "and a second tap where it isn't.",
  ),
  h(
    "dl.keys",
    KEYS.map(([keys, action]) => [
      h(
        "dt",
        keys.split(" ").map((key) => h("kbd", key)),
      ),
      h("dd", action),
    ]),
  ),
];

export function showHelp(variant) {
  const { title, rules } = variantInfo(variant);
  dialog(title, [paragraphs(rules), h("h3", "Controls"), controls()]);
}
