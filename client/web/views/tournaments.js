// The player's tournaments and challenges, and making new ones.
/** @import { View } from "../lib/view.js" */
import { followCode } from "../lib/codes.js";
import { h } from "../lib/dom.js";
import { button, field, form, nothing, panel } from "../lib/widgets.js";
import { isMe, requirePlayer } from "../net/session.js";
import { challengeForm, tournamentForm } from "../tournaments/forms.js";
import { recordAgainst } from "../tournaments/honours.js";
import { tournamentList } from "../tournaments/list.js";
import { runCountdowns } from "../tournaments/words.js";
import { eventTabs } from "./event-tabs.js";

/** @param {View} view @param {boolean} isOn */
const challengesPanel = (view, isOn) =>
  panel(
    "Challenges",
    h(
      "p",
      "Challenge someone from their profile, or with “vs” on a board. ",
      isOn ? "Others can challenge you." : "Nobody can challenge you.",
    ),
    button(isOn ? "Turn challenges off" : "Turn challenges on", () => view.act("Change your challenge setting", "set_challenges", { allowed: !isOn })),
  );

/** @param {View} view */
export function tournaments(view) {
  requirePlayer();
  runCountdowns(view);
  const openByCode = (/** @type {{code: string}} */ { code }) => followCode(view, code);
  return view.live(async ({ read }) => {
    const [{ rows, takes_challenges }, clubs] = await Promise.all([read("tournaments"), read("clubs")]);
    const current = rows.filter(({ state }) => state !== "finished");
    const past = rows.filter(({ state }) => state === "finished");
    return [
      eventTabs("tournaments"),
      h(
        "div.title",
        h("h1", "Tournaments"),
        h("p", "The same fresh deals for everyone, each played in their own time."),
      ),
      current.length > 0 && panel("Now and next", tournamentList(current)),
      h(
        "div.columns",
        panel("Make a tournament", tournamentForm(view, clubs.rows)),
        h(
          "div.stack",
          panel("Have a code?", form("Open", field("Tournament code", "code"), openByCode, "")),
          challengesPanel(view, takes_challenges),
        ),
      ),
      past.length > 0 && panel("Past", tournamentList(past)),
    ];
  });
}

/** @param {View} view @param {string} name */
export function challenge(view, name) {
  requirePlayer();
  return view.live(async ({ read }) => {
    const honours = await read("honours", { name });
    const objection = isMe(honours)
      ? "You can't challenge yourself."
      : !honours.takes_challenges && "They have turned challenges off.";
    return h(
      "div.narrow",
      panel(
        null,
        h("h1", "Challenge ", h("bdi", honours.name)),
        h("p", "You both play the same fresh deals, each in your own time, within seven days of their accepting."),
        recordAgainst(honours),
        objection ? nothing(objection) : challengeForm(view, honours.name),
      ),
    );
  });
}
