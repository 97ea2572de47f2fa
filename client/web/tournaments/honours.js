// For a profile: the tournaments that the player has won, your record against them, and the way to a challenge.
/** @import { replies, rows } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { path } from "../lib/links.js";
import { buttonLink, panel, stats } from "../lib/widgets.js";
import { isMe } from "../net/session.js";

/** @param {?rows.HeadToHead} record */
const score = (record) => record && `${record.won} won · ${record.drawn} drawn · ${record.lost} lost`;

/** @param {replies.Honours} honours */
export const recordAgainst = ({ dailies, challenges }) =>
  dailies &&
  h("div.record", stats({ "Your dailies against them": score(dailies), "Your challenges": score(challenges) }));

/** @param {rows.TournamentWin} win */
function winLine({ name, ended_at, points, players }) {
  const date = new Date(ended_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  return h(
    "li",
    h("b", h("bdi", name)),
    h("small", `${date} · ${count(points, "point")} · ${count(players, "player")}`),
  );
}

/** @param {replies.Honours} honours */
export const honoursPanels = (honours) => [
  !isMe(honours) &&
    panel(
      "Head to head",
      h(
        "div.row.apart",
        recordAgainst(honours),
        honours.takes_challenges
          ? buttonLink("Challenge", path("challenge", honours.name))
          : h("small", "They have turned challenges off."),
      ),
    ),
  honours.wins.length > 0 && panel("Tournaments won", h("ul.list", honours.wins.map(winLine))),
];
