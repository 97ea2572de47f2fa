// Every day's deals, newest first.
import { h } from "../lib/dom.js";
import { day, outcome } from "../lib/format.js";
import { path } from "../lib/links.js";
import { badge, link, pager, panel, pastTheEnd } from "../lib/widgets.js";
import { keepCommitments } from "../net/commitments.js";

const dealSummary = (date, { variant, title, par, careful, difficulty, finished, mine }) =>
  h(
    "div",
    link(title, path("board", variant, date)),
    h("small", `Par ${par}`, careful && ` · careful ${careful}`, ` · ${difficulty} · ${finished} finished`),
    mine && h("small", `You: ${outcome(mine)}`, mine.voided && badge("voided")),
  );

export const days = (view) => view.live(async ({ read }) => dayList(view, await read("days", view.paging)));

function dayList(view, { rows, total }) {
  rows.filter((row) => !row.closed).forEach(keepCommitments);
  return [
    h("h1", "Past days"),
    panel(
      null,
      h(
        "ul.list.days",
        rows.map(({ date, closed, annulled, rest_day, deals }) =>
          h(
            "li",
            { "data-key": date },
            h("b", day(date), !closed && badge("open"), annulled && badge("annulled"), rest_day && badge("rest day")),
            deals.map((deal) => dealSummary(date, deal)),
          ),
        ),
      ),
      pastTheEnd(view, total),
      pager(view, total),
    ),
  ];
}
