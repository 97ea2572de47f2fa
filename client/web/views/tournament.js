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
import { awaitsMyAnswer, duration, isUnanswered, nameOf, runCountdowns, someone, timing, WHY_STOPPED } from "../tournaments/words.js";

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

/** @param {View} view @param {replies.Tournament} shown @param {boolean} isOutsider whether it is for a club that they aren't in */
function waysIn(view, shown, isOutsider) {
  const { code, challenge, me, club_name: club } = shown;
  const join = () => view.act(challenge ? "Accept the challenge" : "Join the tournament", "tournament_join", { code });
  if (isOutsider && !me) {
    const advice = h("p.warning", "Only members of the club ", h("bdi", club), " can play in this. Ask one of them for the club's link.");
    return [advice, !session.name && link("I am a member: sign in", view.with({ join: 1 }), ".button")];
  }
  if (!session.name) return link(challenge ? "Sign in" : "Join", view.with({ join: 1 }), ".button.primary");
  if (!awaitsMyAnswer(shown)) return !me && !challenge && button("Join", join, ".primary");
  const decline = async () => {
    if (await confirmed("Decline this challenge?", "It counts for neither of you.", "Decline")) {
      await view.act("Decline the challenge", "tournament_cancel", { code });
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
    if (await confirmed(question, consequence, verb)) await view.act(question.replace("?", ""), "tournament_cancel", { code });
  };
  const showCode = async () => void dialog("Scan to open it", await codeCard(view, code, address));
  return [
    !challenge && [button("Copy link", () => copy(absolute(address))), button("QR code", showCode)],
    state === "waiting" && session.name && maker === session.name && button(verb, cancel),
  ];
}

/** @param {replies.Tournament} shown */
function sequel({ next, present, challenge, maker, opponent }) {
  if (present) return link("This week's", path("tournament", present), ".button.primary");
  if (next) return buttonLink("Next week's", path("tournament", next));
  const rival = session.name && (maker === session.name ? opponent : opponent === session.name && maker);
  return challenge && rival && buttonLink("New challenge", path("challenge", rival));
}

/** "Join" leads a visitor here, by way of signing in. @param {View} view @param {string} code */
async function joinAfterSigningIn(view, code) {
  requirePlayer();
  let joined = code;
  await view.aside(async () => {
    const { challenge } = await view.ask("tournament", { code, limit: 0 });
    if (!challenge) joined = (await view.ask("tournament_join", { code })).code;
  });
  if (!view.signal.aborted) redirect(path("tournament", joined));
}

/** @param {View} view @param {string} code */
export function tournament(view, code) {
  if (view.query.join) return joinAfterSigningIn(view, code);
  runCountdowns(view);
  return view.live(async ({ read }) => {
    const shown = await read("tournament", { code, ...view.paging });
    keepHashes(shown);
    const { state, cancelled, me, weekly, total } = shown;
    const stopped = shown.why_stopped && !cancelled && h("p", WHY_STOPPED[shown.why_stopped]);
    const title = h("div.title", h("h1", nameOf(shown)), h("p", timing(shown), weekly && badge("weekly")), stopped);
    if (cancelled) return [title, h("div.row", sequel(shown), buttonLink("Tournaments", "#/tournaments"))];
    const isOver = state === "finished";
    const top = isOver && (view.page > 1 ? await read("tournament", { code, limit: MOST_ON_PODIUM }) : shown);
    const ownClubs = shown.club && session.name ? (await read("clubs")).rows : [];
    const isOutsider = shown.club !== null && !ownClubs.some(({ club }) => club === shown.club);
    const deals = panel("Deals", dealList(shown));
    const table =
      !isUnanswered(shown) &&
      h("section.panel", { "data-key": "table" }, h("h2", count(total, "player")), tournamentTable(view, shown));
    return [
      title,
      isOver && shown.present && h("div.row", h("p", "This week is over."), sequel(shown)),
      top ? podium(view, top) : (!me || state === "waiting") && explanation(shown),
      h("div.row", isOver ? !shown.present && sequel(shown) : waysIn(view, shown, isOutsider), tools(view, shown)),
      me && !isOver && view.page === 1 ? [deals, table] : [table, deals],
      auditPanel(view, shown),
    ];
  });
}
