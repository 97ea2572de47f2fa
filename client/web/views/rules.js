import { appearanceFields } from "../lib/appearance.js";
import { h } from "../lib/dom.js";
import { panel, paragraphs } from "../lib/widgets.js";
import { session } from "../net/session.js";
import { controls } from "../play/help.js";

export function rules() {
  const { variants, competition, version } = session.about;
  return [
    h("h1", "Rules"),
    h(
      "div.columns",
      variants.map((variant) => panel(variant.title, paragraphs(variant.rules))),
      panel("The competition", paragraphs(competition)),
      panel("Controls", controls()),
      panel("Appearance", appearanceFields(), h("p.muted", `Fairdeal ${version}`)),
    ),
  ];
}
