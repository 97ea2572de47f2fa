import { go, path } from "../lib/links.js";
import { newKey } from "../net/connection.js";

/** Starts a game and opens it. @param {string|number} deal a date, a number or a difficulty */
export async function startGame(view, variant, deal, open = go) {
  const { game } = await view.ask("start", { variant, deal, key: newKey() });
  open(path("game", game));
}
