// What can be done in a room: by its host, by a member, and by someone who only follows it.
/** @import { replies } from "fairdeal-protocol" */
/** @import { View } from "../lib/view.js" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { absolute, path, redirect } from "../lib/links.js";
import { confirmed, dialog } from "../lib/notices.js";
import { codeCard } from "../lib/qr.js";
import { copy } from "../lib/transfer.js";
import { button, buttonLink, invitation, link, panel, select } from "../lib/widgets.js";
import { isMe, session } from "../net/session.js";
import { isMember, isRacing } from "./words.js";

const MOST_NAMED = 3;
const LIST = new Intl.ListFormat("en-GB");

/** @param {View} view @param {replies.Race} room */
async function start(view, { code, round, players }) {
  const playing = players.filter(isRacing).map(({ name }) => name);
  if (playing.length) {
    const who = playing.length > MOST_NAMED ? count(playing.length, "racer") : LIST.format(playing);
    const consequence = `${who} ${playing.length > 1 ? "are" : "is"} still playing. Their game ends where it stands.`;
    if (!(await confirmed("Start the next round now?", consequence, "Start now"))) return;
  }
  await view.act("Start the round", "race_start", { code, round });
}

/** @param {View} view @param {replies.Race} room */
async function leave(view, { code, state, players }) {
  const mine = players.find(isMe);
  const forfeits = state !== "finished" && mine?.game && mine.status !== "won";
  const consequence = `${forfeits ? "You come last in this round. " : ""}You can come back by the room's link.`;
  if (!(await confirmed("Leave this room?", consequence, "Leave"))) return;
  view.end(); // or the news of leaving could come first, and lead to following the room
  redirect("#/races");
  await view.act("Leave the room", "race_leave", { code });
}

/** @param {View} view @param {replies.Race} room */
async function remove(view, { code, players }) {
  const others = players.filter((row) => row.present && !isMe(row)).sort((a, b) => Number(b.away) - Number(a.away));
  /** @type {[string, string][]} */
  const options = others.map((row) => [row.name, row.away ? `${row.name} (away)` : row.name]);
  let [[name]] = options;
  const choice = select("Player", "player", options, name, (/** @type {string} */ chosen) => (name = chosen));
  const consequence = h("p", "They keep their places and points, and can come back by the room's link.");
  if (await dialog("Remove a player", [choice, consequence], "Remove")) {
    await view.act(`Remove ${name}`, "race_remove", { code, name });
  }
}

/** @param {View} view @param {replies.Race} room */
function nextRound(view, room) {
  const { state, round, host, winner, most_rounds } = room;
  if (state === "countdown" || (state === "running" && !winner)) return null;
  if (round >= (most_rounds ?? Infinity)) {
    return [h("span.muted", `A room plays up to ${most_rounds} rounds.`), buttonLink("Make a new one", "#/races")];
  }
  if (host !== session.name) {
    return h("span.muted", h("bdi", host), round ? " can start a rematch." : " starts the race.");
  }
  return button(round ? `Start round ${round + 1}` : "Start the race", () => start(view, room), ".primary");
}

/** @param {View} view @param {replies.Race} room */
export function controls(view, room) {
  if (!isMember(room)) {
    const why = view.query.out ? "You are no longer in this room." : "You are following this room.";
    return [link("Join", path("race", room.code), ".button.primary"), h("span.muted", why)];
  }
  const mayRemove = room.host === session.name && room.players.some((row) => row.present && !isMe(row));
  return [
    nextRound(view, room),
    button("Leave", () => leave(view, room)),
    mayRemove && button("Remove…", () => remove(view, room)),
  ];
}

/** @param {View} view @param {replies.Race} room */
export function invite(view, { code }) {
  const showCode = async () => void dialog("Scan to join", await codeCard(view, code, path("race", code)));
  return panel(
    "Invite",
    invitation(code, path("race", code)),
    h(
      "div.row",
      session.name && button("QR code", showCode),
      button("Link to follow", () => copy(absolute(path("follow", code)))),
    ),
  );
}
