// Wires the page together: its addresses and its header.
import { applyAppearance } from "./lib/appearance.js";
import { startRouter } from "./lib/router.js";
import { events } from "./net/connection.js";
import { session, startSession } from "./net/session.js";
import { today } from "./views/today.js";

// Each view is fetched on demand. Spell its path out in full, as the server reads these lines to plan the loading.
const ROUTES = {
  "": async () => today,
  daily: async () => (await import("./views/daily.js")).daily,
  practice: async () => (await import("./views/practice.js")).practice,
  games: async () => (await import("./views/practice.js")).games,
  game: async () => (await import("./views/game.js")).game,
  watch: async () => (await import("./views/game.js")).watch,
  replay: async () => (await import("./views/replay.js")).replay,
  review: async () => (await import("./views/replay.js")).review,
  solution: async () => (await import("./views/replay.js")).solution,
  rules: async () => (await import("./views/rules.js")).rules,
  board: async () => (await import("./views/board.js")).board,
  season: async () => (await import("./views/season.js")).season,
  days: async () => (await import("./views/days.js")).days,
  player: async () => (await import("./views/profile.js")).profile,
  races: async () => (await import("./views/races.js")).races,
  race: async () => (await import("./views/race.js")).race,
  clubs: async () => (await import("./views/clubs.js")).clubs,
  club: async () => (await import("./views/clubs.js")).club,
  join: async () => (await import("./views/clubs.js")).join,
  account: async () => (await import("./views/account.js")).account,
  invite: async () => (await import("./views/sign-in.js")).invite,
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
startRouter(ROUTES, async () => (await import("./views/sign-in.js")).signInView);
