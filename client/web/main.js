// Wires the page together: its addresses and its header.
import { applyAppearance } from "./lib/appearance.js";
import { startRouter } from "./lib/router.js";
import { events } from "./net/connection.js";
import { session, startSession } from "./net/session.js";
import { account } from "./views/account.js";
import { board } from "./views/board.js";
import { club, clubs, join } from "./views/clubs.js";
import { daily } from "./views/daily.js";
import { days } from "./views/days.js";
import { game, watch } from "./views/game.js";
import { games, practice } from "./views/practice.js";
import { profile } from "./views/profile.js";
import { race } from "./views/race.js";
import { races } from "./views/races.js";
import { replay, review, solution } from "./views/replay.js";
import { rules } from "./views/rules.js";
import { season } from "./views/season.js";
import { invite, signInView } from "./views/sign-in.js";
import { today } from "./views/today.js";

const ROUTES = {
  "": today,
  daily,
  practice,
  games,
  game,
  watch,
  replay,
  review,
  solution,
  rules,
  board,
  season,
  days,
  player: profile,
  races,
  race,
  clubs,
  club,
  join,
  account,
  invite,
};

function showNames() {
  document.getElementById("server-name").textContent = session.about.name;
  document.getElementById("account").textContent = session.name ?? "Sign in";
}

events.addEventListener("state", ({ detail: { state, text } }) => {
  const indicator = document.getElementById("connection");
  indicator.dataset.state = state;
  // Written only when it changes, or a screen reader would repeat it.
  if (indicator.textContent !== text) indicator.title = indicator.textContent = text;
});

applyAppearance();
await startSession();
showNames();
session.addEventListener("change", showNames);
startRouter(ROUTES, signInView);
