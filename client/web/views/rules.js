import { appearanceFields } from "../lib/appearance.js";
import { h } from "../lib/dom.js";
import { lessonLink } from "../lib/lessons.js";
import { panel, paragraphs } from "../lib/widgets.js";
import { session } from "../net/session.js";
import { controls } from "../play/help.js";

function gamePanel(info) {
  const { title, rules, strategy } = info;
  const tips = strategy.map((tip) => h("li", tip));
  return panel(title, paragraphs(rules), tips.length > 0 && [h("h3", "Strategy"), h("ul.tips", tips)], lessonLink(info));
}

export function rules() {
  const { variants, competition, version } = session.about;
  return [
    h("h1", "Rules"),
    h(
      "div.columns",
      variants.map(gamePanel),
      panel("The competition", paragraphs(competition)),
      panel("Controls", controls()),
      panel("Appearance", appearanceFields(), h("p.muted", `Fairdeal ${version}`)),
    ),
  ];
}
