// The theme and the deck's colours, kept in this browser.
import { h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { select } from "./widgets.js";

const CHOICES = {
  Theme: [
    ["auto", "As the device"],
    ["light", "Light"],
    ["dark", "Dark"],
  ],
  Deck: [
    ["two", "Two colours"],
    ["four", "Four colours"],
  ],
};

export function applyAppearance() {
  for (const name of Object.keys(CHOICES)) document.documentElement.dataset[name.toLowerCase()] = recall(name) ?? "";
}

export function appearanceFields() {
  return h(
    "div.row",
    Object.entries(CHOICES).map(([name, options]) =>
      select(name, name, options, recall(name), (value) => {
        remember(name, value);
        applyAppearance();
      }),
    ),
  );
}
