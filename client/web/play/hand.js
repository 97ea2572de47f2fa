// The player's hand: turns picks and drops into moves.
// Input waits in line while a move is in flight, and is then read against the position that it led to.
import { isOver } from "../lib/format.js";
import { ask, isOnline } from "../net/connection.js";
import { isSource, longestRun, moveFor, targetsOf } from "../table/moves.js";

export class Hand {
  /** @type {?{from: string, count: number}} */
  pick = null;
  #line = [];

  /** @param {{game: Function, pick: Function, problem: Function}} show called with each change */
  constructor(game, show) {
    this.game = game;
    this.show = show;
  }

  /** Runs the action after those before it. */
  async queue(action) {
    if (this.#line.push(action) > 1) return;
    while (this.#line.length) {
      try {
        if (!isOver(this.game)) await this.#line[0]();
      } catch (error) {
        await this.#recover(error);
      }
      this.#line.shift();
    }
  }

  /** Queues the player's input, unless it would pile up blind behind a move that can't be sent. */
  input(action) {
    if (isOnline() || !this.#line.length) return this.queue(action);
    this.show.problem("Waiting for the connection. Your game is safe.");
  }

  async #recover(error) {
    if (error.code === undefined) return reportError(error);
    let text = error.message;
    if (error.code === "stale" || error.code === "game_over") {
      // What is waiting was meant for another position.
      this.#line.length = 1;
      await this.reload().catch(() => {});
      if (error.code === "stale") text = "This game went on elsewhere. Here it is now.";
    }
    this.hold(null);
    this.show.problem(text);
  }

  #accept(game, move) {
    const before = this.game;
    this.game = game;
    if (game.version !== before.version || isOver(game)) this.pick = null;
    this.show.game(game, before, move);
  }

  async reload() {
    this.#accept(await ask("resume", { game: this.game.game }));
  }

  async resign() {
    this.#accept(await ask("resign", { game: this.game.game }));
  }

  async play(move) {
    const { game, version } = this.game;
    this.#accept(await ask("move", { game, version, move }), move);
  }

  hold(from, count = Infinity) {
    this.pick = from && { from, count: Math.max(1, Math.min(count, longestRun(this.game, from))) };
    this.show.pick(this.pick);
  }

  resize(change) {
    if (this.pick) this.hold(this.pick.from, this.pick.count + change);
  }

  /** A pile's key: picks the pile, or plays the pick there. The picked pile's own key sends its card home. */
  press(place) {
    if (place === "stock") return this.play("draw");
    if (this.pick && (place !== "w" || this.pick.from === "w")) {
      return this.play(moveFor(this.game, this.pick, place === this.pick.from ? "f" : place));
    }
    if (isSource(this.game, place)) this.hold(place);
    else this.show.problem(place[0] === "f" ? "Pick a card first" : "There is no card there");
  }

  /** As `press`, but a tap that can't be a move changes the pick where that makes sense. */
  tap(place) {
    const targets = this.pick ? targetsOf(this.game, this.pick.from) : [];
    if (place === this.pick?.from && !targets.some((target) => target[0] === "f")) return this.hold(null);
    const isOtherSource = place !== this.pick?.from && !targets.includes(place) && targetsOf(this.game, place).length;
    return isOtherSource ? this.hold(place) : this.press(place);
  }

  drop(from, count, target) {
    this.hold(from, count);
    return this.play(moveFor(this.game, this.pick, target));
  }
}
