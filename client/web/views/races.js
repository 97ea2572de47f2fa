// Making, joining and returning to race rooms.
import { followCode } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { go, path } from "../lib/links.js";
import { badge, field, form, link, panel, select } from "../lib/widgets.js";
import { newKey } from "../net/connection.js";
import { requirePlayer, titleOf, variantOptions } from "../net/session.js";
import { eventTabs } from "./event-tabs.js";

const LEVELS = [
  ["", "The server's choice"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export function races(view) {
  requirePlayer();
  return view.live(async ({ read }) => racesPage(view, await read("races")));
}

function racesPage(view, { rows }) {
  const enter = async (type, fields) => go(path("race", (await view.ask(type, fields)).code));
  const settings = [
    select("Game", "variant", variantOptions()),
    select("Level", "difficulty", LEVELS),
    field("Time limit in minutes", "minutes", { type: "number", min: 1, max: 60, value: 15 }),
  ];
  return [
    eventTabs("races"),
    h(
      "div.title",
      h("h1", "Races"),
      h("p", "One fresh, winnable deal for 2 to 64 players. The first to win takes it."),
    ),
    rows.length > 0 &&
      panel(
        "Your rooms",
        h(
          "ul.list",
          rows.map(({ code, variant, state, size }) =>
            h(
              "li",
              link(`${titleOf(variant)} · ${code}`, path("race", code)),
              h("span", count(size, "player"), badge(state)),
            ),
          ),
        ),
      ),
    h(
      "div.columns",
      panel(
        "Make a room",
        form("Make room", settings, ({ variant, difficulty, minutes }) =>
          enter("race_create", {
            variant,
            difficulty: difficulty || null,
            minutes: Number(minutes),
            key: newKey(),
            pushes: false,
          }),
        ),
      ),
      panel(
        "Join a room",
        form("Join", field("Room code", "code"), ({ code }) => followCode(view, code)),
      ),
    ),
  ];
}
