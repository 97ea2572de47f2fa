// Starting games. Each request says which kind the player was promised, and the server starts no other.
import { go, path, redirect } from "../lib/links.js";
import { recall, remember } from "../lib/storage.js";
import { newKey } from "../net/connection.js";

const DIFFICULTIES = ["easy", "medium", "hard"];

/** Starts a practice game and opens it. @param {string|number} deal a date, a number or a difficulty */
export async function startGame(view, variant, deal, open = go) {
  const { game } = await view.ask("start", { variant, deal, key: newKey(), ranked: false });
  if (DIFFICULTIES.includes(deal)) remember("difficulty", deal);
  open(path("game", game));
}

/** Another practice deal, as hard as the player last chose. */
export const startNewDeal = (view, variant) => startGame(view, variant, recall("difficulty") ?? "medium");

export async function startRanked(view, variant, date) {
  const { game } = await view.ask("start", { variant, deal: date, key: newKey(), ranked: true });
  redirect(path("game", game));
}
