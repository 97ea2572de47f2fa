// A race room. While the player's own game runs, the table takes its place.
import { h, patch } from "../lib/dom.js";
import { clock, count, isOver } from "../lib/format.js";
import { path, redirect } from "../lib/links.js";
import { announce, confirmed, toast } from "../lib/notices.js";
import { badge, button, buttonLink, grid, invitation, link, meter, panel, player } from "../lib/widgets.js";
import { ask, msUntil } from "../net/connection.js";
import { isMe, requirePlayer, session, titleOf } from "../net/session.js";
import { playGame } from "../play/play.js";
import { shareButton } from "../play/result.js";

function gameInPlay(room) {
  const mine = room.players.find(isMe);
  return room.state === "running" && mine?.game && !isOver(mine) ? mine.game : null;
}

const winnerText = ({ winner }) => (winner === session.name ? "You won the race!" : `${winner} won the race`);

function headline(room) {
  if (room.state === "countdown") return "Get ready";
  if (room.winner) return winnerText(room);
  if (room.state === "waiting") return room.players.length < 2 ? "Waiting for a rival" : "Ready to start";
  return room.state === "running" ? "The race is on" : "The race is over";
}

function progress({ game, status, home, moves, time_ms, set_aside }) {
  if (!game) return h("small", "Ready");
  if (set_aside) return h("small", "Set aside, as its record is damaged");
  const text = status === "won" ? `Won in ${clock(time_ms)}` : `${status === "lost" ? "Out, " : ""}${home} home`;
  return [meter(home, 52), h("small", `${text} · ${count(moves, "move")}`)];
}

function lobby(view, room) {
  const { code, state, round, host } = room;
  const mayStart = state === "waiting" || state === "finished" || (state === "running" && room.winner);
  const start = () => view.ask("race_start", { code, round }).then(view.refresh);
  const leave = async () => {
    if (!(await confirmed("Leave this room?", "You give up any round that has begun.", "Leave"))) return;
    view.end(); // or the news of leaving would refresh the view, which joins again
    await ask("race_leave", { code }).finally(() => redirect("#/races"));
  };
  const columns = {
    ...(round > 0 && { Rank: (row) => row.rank ?? "–" }),
    Player: (row) => [player(row), row.name === host && badge("host"), !row.present && badge("left")],
    Progress: progress,
    Open: (row) =>
      row.game &&
      state !== "countdown" &&
      link(isOver(row) ? "Replay" : "Watch", path(isOver(row) ? "replay" : "watch", row.game)),
  };
  return [
    h(
      "div.title",
      h("h1", headline(room)),
      h(
        "p",
        [titleOf(room.variant), room.difficulty, count(room.minutes, "minute")].filter(Boolean).join(" · "),
        round > 0 && ` · round ${round}`,
        state === "running" && ` · ${clock(msUntil(room.ends_at))} left`,
      ),
    ),
    h("div.countdown", state === "countdown" && Math.max(1, Math.ceil(msUntil(room.starts_at) / 1000))),
    panel(
      null,
      grid(columns, room.players, isMe),
      h(
        "div.row",
        button("Leave", leave),
        mayStart &&
          (host === session.name
            ? button(round ? `Start round ${round + 1}` : "Start the race", start, ".primary")
            : h("span.muted", h("bdi", host), round ? " can start a rematch." : " starts the race.")),
      ),
    ),
    panel("Invite", invitation(code, path("race", code))),
  ];
}

const rivals = ({ players }) =>
  h(
    "ol.rivals",
    { "aria-label": "Standings", tabindex: 0 },
    players
      .filter((row) => row.game)
      .map((row) =>
        h(
          isMe(row) ? "li.mine" : "li",
          h("bdi", row.name),
          h("b", isOver(row) ? row.status : row.home),
          meter(row.home, 52),
        ),
      ),
  );

export async function race(view, code) {
  requirePlayer();
  const element = h("div");
  let room, stage, playing, finished;
  const ownResult = (latest) =>
    (latest.state !== "countdown" && latest.players.find((row) => isMe(row) && isOver(row))?.game) ?? false;
  const draw = () => (playing ? stage && patch(stage.extra, rivals(room)) : patch(element, lobby(view, room)));

  await view.follow("race_join", { code }, (next) => {
    const before = room;
    room = next;
    if (!before) [playing, finished] = [gameInPlay(room), ownResult(room)];
    else if (gameInPlay(room) !== playing || ownResult(room) !== finished) return view.refresh();
    if (playing && before && room.winner && !before.winner) toast(`${winnerText(room)}. Play on for your place.`);
    if (!playing && (!before || headline(before) !== headline(room))) announce(headline(room));
    draw();
  });
  if (playing) {
    stage = playGame(view, await view.ask("resume", { game: playing }), view.refresh);
    announce("Go!");
    draw();
    return stage.element;
  }
  view.every(250, draw);
  return h(
    "div.narrow",
    element,
    finished && h("div.row", shareButton(view, finished), buttonLink("Review your game", path("review", finished))),
  );
}
