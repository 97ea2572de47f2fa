// A day's commitment, and the archive that `fairdeal-server verify` checks against it.
import { h } from "../lib/dom.js";
import { saveJson } from "../lib/transfer.js";
import { button } from "../lib/widgets.js";
import { commitmentSeen } from "../net/commitments.js";
import { session } from "../net/session.js";

async function saveArchive(view, date) {
  const deals = [],
    seen = {};
  for (const { variant } of session.about.variants) {
    if (commitmentSeen(date, variant)) seen[variant] = commitmentSeen(date, variant);
    try {
      deals.push(await view.askAll("archive", { variant, date }));
    } catch (error) {
      if (error.code !== "not_found") throw error; // not every game is a daily
    }
  }
  saveJson(`fairdeal-${date}.json`, { fairdeal_archive: 1, date, deals, commitments_seen: seen });
}

export function auditPanel(view, { variant, date, closed }, today) {
  const seen = commitmentSeen(date, variant);
  const now = date === today.date && today.deals.find((deal) => deal.variant === variant)?.commitment;
  const hasChanged = now && now !== seen;
  return h(
    "details.panel",
    { open: hasChanged },
    h("summary", "Was it a fair deal?"),
    h(
      "p",
      "The server commits to each day's cards before anyone plays. ",
      seen
        ? ["This browser was shown, and keeps, the hash ", h("code", seen)]
        : "This browser didn't see that day's hash.",
    ),
    hasChanged && h("p.problem", "The server now shows another hash: ", h("code", now)),
    h(
      "p",
      closed ? "Save the archive" : "Once the day has closed, save its archive here",
      " and check it with ",
      h("code", "fairdeal-server verify FILE"),
    ),
    closed && button("Save the archive", () => saveArchive(view, date)),
  );
}
