// The winners of a finished tournament, and its text to share.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { hasShareSheet, share, withLink } from "../lib/share.js";
import { button, nothing, panel, player } from "../lib/widgets.js";

/** Ties can put more than three on it. */
export const MOST_ON_PODIUM = 5;

/** @param {View} view @param {replies.Tournament} top the table's first rows */
export function podium(view, { code, rows, me, total }) {
  const winners = rows.filter(({ rank, points }) => rank <= 3 && points > 0).slice(0, MOST_ON_PODIUM);
  const steps = winners.map((row) =>
    h(
      "li",
      h("span", player(row)),
      h("small", count(row.points, "point")),
      h("b", { "data-rank": row.rank }, row.rank),
    ),
  );
  const shareResult = async () => share(withLink(await view.ask("tournament_share", { code })));
  return panel(
    "Final result",
    winners.length ? h("ol.podium", steps) : nothing("Nobody scored."),
    h(
      "div.row.apart",
      me && h("p", `Your rank: ${me.rank} of ${total} · ${count(me.points, "point")}`),
      button(hasShareSheet() ? "Share" : "Copy result", shareResult, ".primary"),
    ),
  );
}
