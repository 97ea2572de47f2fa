// How this browser plays. Every setting is off until the player turns it on.
import { appearanceFields } from "../lib/appearance.js";
import { h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";

const SETTINGS = {
  "safe-home": ["Send safe cards home by themselves", "It costs nothing, as each must go home anyway."],
  "only-place": ["One tap plays a card that has only one place to go", "That isn't always a good move."],
  sounds: ["Sounds", "Quiet ones, for moves and for a win."],
};

/** @param {keyof typeof SETTINGS} name */
export const isOn = (name) => recall(`play:${name}`) === "on";

/** Resolves when the panel is closed. */
export function showSettings() {
  const switches = Object.entries(SETTINGS).map(([name, [label, remark]]) => {
    const box = h("input", {
      type: "checkbox",
      checked: isOn(/** @type {keyof typeof SETTINGS} */ (name)),
      onchange: () => remember(`play:${name}`, box.checked ? "on" : null),
    });
    return h("label.switch", box, label, h("small", remark));
  });
  return dialog("Settings", [switches, appearanceFields()]);
}
