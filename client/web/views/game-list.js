// A list of the player's own games.
import { h } from "../lib/dom.js";
import { capital, dealName, isOver, localTime, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { badge, countingBadge, grid, link, nothing } from "../lib/widgets.js";
import { titleOf } from "../net/session.js";

/** @typedef {import("fairdeal-protocol").rows.GameRow} GameRow */

/** @type {Record<string, (row: GameRow) => unknown>} */
const COLUMNS = {
  Game: (row) => [
    titleOf(row.variant),
    h("small", dealName(row), row.ranked && badge("ranked"), countingBadge(row), row.assisted && badge("hints")),
  ],
  Result: (row) => [
    capital(outcome(row)),
    !isOver(row) && row.closes_at && h("small", `Closes ${localTime(row.closes_at)}`),
  ],
  Open: (row) => {
    if (row.set_aside) return null;
    if (!isOver(row)) return link("Continue", path("game", row.game));
    return h("div.links", link("Result", path("game", row.game)), link("Replay", path("replay", row.game)));
  },
};

/** @param {GameRow[]} rows */
export const gameList = (rows) => (rows.length ? grid(COLUMNS, rows) : nothing("No games yet."));
