// The console's sections, in the order of its front page. Each is at `#/console/NAME`.
import { onDemand } from "../lib/loading.js";

/**
 * `console/NAME.js` exports `section(view, ...parts)`, which gives what goes below the heading.
 * @param {string} name @param {string} title @param {string} about
 */
const section = (name, title, about) => ({ name, title, about, load: onDemand(`console/${name}.js`, "section") });

export const SECTIONS = [
  section("log", "Log", "Who did what, here and by command"),
];
