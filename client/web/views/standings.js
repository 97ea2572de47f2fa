// What the day's board and the season tables share: their tabs, and whose results they show.
import { h } from "../lib/dom.js";
import { go, path } from "../lib/links.js";
import { select, tabs } from "../lib/widgets.js";
import { keepCommitments } from "../net/commitments.js";
import { session } from "../net/session.js";

export const OVERALL = "overall";
export const PERIODS = { week: "Week", month: "Month", all: "All time" };

/** @returns the `today` reply, the request's `scope` (club and bots), and the `heading` to show */
export async function standings(view, { read }, named, period, date) {
  const [today, clubs] = await Promise.all([read("today"), session.name && read("clubs")]);
  keepCommitments(today);
  const variant = named?.toLowerCase() ?? today.deals[0].variant;
  const { club, bots } = view.query;
  const address = (game, span) => path(span ? "season" : "board", game, span, span !== "all" && date, { club, bots });
  // A day has no overall table, so the tabs lead to the nearest that there is.
  const overall = ["Overall", address(OVERALL, period ?? "week"), variant === OVERALL];
  const gameFor = (span) => (span || variant !== OVERALL ? variant : today.deals[0].variant);
  const crowds = [
    ["", "Everyone"],
    ...(clubs?.rows ?? []).map((row) => [String(row.club), row.name]),
    ["bots", "Bots"],
  ];
  const choose = (value) => go(view.with({ page: null, bots: value === "bots" && 1, club: value !== "bots" && value }));
  const heading = h(
    "div.row.filters",
    tabs("Game", [
      overall,
      ...today.deals.map((deal) => [deal.title, address(deal.variant, period), deal.variant === variant]),
    ]),
    tabs(
      "Period",
      [[null, "Day"], ...Object.entries(PERIODS)].map(([span, text]) => [
        text,
        address(gameFor(span), span),
        span === period,
      ]),
    ),
    select(h("span.unseen", "Players"), "players", crowds, bots ? "bots" : club, choose),
  );
  return { today, variant, heading, scope: { club: club ? view.number(club) : null, bots: Boolean(bots) } };
}
