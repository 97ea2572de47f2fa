// One tournament or challenge, for its players and for whoever has its link.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { absolute, path, redirect } from "../lib/links.js";
import { confirmed, dialog } from "../lib/notices.js";
import { codeCard } from "../lib/qr.js";
import { copy } from "../lib/transfer.js";
import { badge, button, buttonLink, link, panel } from "../lib/widgets.js";
import { requirePlayer, session } from "../net/session.js";
import { auditPanel, keepHashes } from "../tournaments/audit.js";
import { dealList } from "../tournaments/deals.js";
import { MOST_ON_PODIUM, podium } from "../tournaments/podium.js";
import { tournamentTable } from "../tournaments/table.js";
import { awaitsMyAnswer, duration, isUnanswered, nameOf, runCountdowns, someone, timing } from "../tournaments/words.js";

/** @param {replies.Tournament} shown */
function explanation(shown) {
  const { challenge, maker, club_name, deals, difficulty, minutes, undo } = shown;
  const what = count(deals.length, `${difficulty} solitaire deal`);
  return h(
    "p",
    someone(maker),
    challenge
      ? [" challenges ", awaitsMyAnswer(shown) ? "you" : someone(shown.opponent), ` to ${what}`]
      : [
          ` made this tournament of ${what} for `,
          club_name ? ["the club ", h("bdi", club_name)] : "anyone with its link",
        ],
    `. Every deal can be won, and is the same for all. You get one attempt at each, in any order, within ${duration(minutes)}. `,
    "Fewer moves give more points.",
    !undo && " Undo is off.",
  );
}

/** @param {View} view @param {replies.Tournament} shown */
function waysIn(view, shown) {
  const { code, challenge, me } = shown;
  const join = () => view.ask("tournament_join", { code });
  if (!session.name) return link(challenge ? "Sign in" : "Join", view.with({ join: 1 }), ".button.primary");
  if (!awaitsMyAnswer(shown)) return !me && !challenge && button("Join", join, ".primary");
  const decline = async () => {
    if (await confirmed("Decline this challenge?", "It counts for neither of you.", "Decline")) {
      await view.ask("tournament_cancel", { code });
    }
  };
  return [button("Accept", join, ".primary"), button("Decline", decline), link("Challenge settings", "#/tournaments")];
}

/** @param {View} view @param {replies.Tournament} shown */
function tools(view, { code, challenge, weekly, state, maker }) {
  const address = path("tournament", code);
  const verb = challenge ? "Withdraw" : "Call it off";
  const cancel = async () => {
    const question = challenge ? "Withdraw this challenge?" : "Call this tournament off?";
    const consequence = `Nobody will play its deals${weekly ? ", and it stops repeating" : ""}. This can't be undone.`;
    if (await confirmed(question, consequence, verb)) await view.ask("tournament_cancel", { code });
  };
  const showCode = async () => void dialog("Scan to open it", await codeCard(view, code, address));
  return [
    !challenge && [button("Copy link", () => copy(absolute(address))), button("QR code", showCode)],
    state === "waiting" && session.name && maker === session.name && button(verb, cancel),
  ];
}

/** @param {replies.Tournament} shown */
function sequel({ next, challenge, maker, opponent }) {
  if (next) return buttonLink("Next week's", path("tournament", next));
  const rival = session.name && (maker === session.name ? opponent : opponent === session.name && maker);
  return challenge && rival && buttonLink("New challenge", path("challenge", rival));
}

/** "Join" leads a visitor here, by way of signing in. @param {View} view @param {string} code */
async function joinAfterSigningIn(view, code) {
  requirePlayer();
  await view.aside(async () => {
    const { challenge } = await view.ask("tournament", { code, limit: 0 });
    if (!challenge) await view.ask("tournament_join", { code });
  });
  if (!view.signal.aborted) redirect(path("tournament", code));
}

/** @param {View} view @param {string} code */
export function tournament(view, code) {
  if (view.query.join) return joinAfterSigningIn(view, code);
  runCountdowns(view);
  return view.live(async ({ read }) => {
    const shown = await read("tournament", { code, ...view.paging });
    keepHashes(shown);
    const { state, cancelled, me, weekly, total } = shown;
    const title = h("div.title", h("h1", nameOf(shown)), h("p", timing(shown), weekly && badge("weekly")));
    if (cancelled) return [title, h("div.row", sequel(shown), buttonLink("Tournaments", "#/tournaments"))];
    const isOver = state === "finished";
    const top = isOver && (view.page > 1 ? await read("tournament", { code, limit: MOST_ON_PODIUM }) : shown);
    const deals = panel("Deals", dealList(shown));
    const table =
      !isUnanswered(shown) &&
      h("section.panel", { "data-key": "table" }, h("h2", count(total, "player")), tournamentTable(view, shown));
    return [
      title,
      top ? podium(view, top) : (!me || state === "waiting") && explanation(shown),
      h("div.row", isOver ? sequel(shown) : waysIn(view, shown), tools(view, shown)),
      me && !isOver && view.page === 1 ? [deals, table] : [table, deals],
      auditPanel(view, shown),
    ];
  });
}
