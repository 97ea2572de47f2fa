// A game being played: joins the hand, the keys and the tools to a stage.
import { fill, h } from "../lib/dom.js";
import { capital, dealName, isOver } from "../lib/format.js";
import { announce, confirmed, dialog } from "../lib/notices.js";
import { msUntil } from "../net/connection.js";
import { cardElement, cardLabel, cardName } from "../table/cards.js";
import { cardsAt, describeMove, longestRun, targetsOf } from "../table/moves.js";
import { Stage, onKeys, tool } from "../table/stage.js";
import { PILE_KEYS } from "../table/table.js";
import { Hand } from "./hand.js";
import { showHelp } from "./help.js";
import { usePointer } from "./pointer.js";

const VERDICTS = { unwinnable: "This position can't be won. Undo a few moves.", unknown: "No hint was found in time." };

function advice(game) {
  const wayOut = game.can_undo ? "Undo, or resign." : "Resign to end the game.";
  if (isOver(game)) return "";
  if (game.status === "stuck") return `No moves left. ${wayOut}`;
  if (game.dead_end) return `A dead end: cards can only go to and fro. ${wayOut}`;
  return game.version ? "" : "Drag a card, or tap it and then its place.";
}

/** @param {(game: Object, stage: Stage) => void} onOver called once, when the game has ended @returns {Stage} */
export function playGame(view, first, onOver) {
  const isPractice = !first.ranked && !first.race;
  const subtitle = first.race ? `Race ${first.race}` : `${dealName(first)} · ${isPractice ? "practice" : "ranked"}`;
  const stage = new Stage(first, subtitle, first, true);
  const { table } = stage;
  const hand = new Hand(first, { game: showGame, pick: showPick, problem: showProblem });
  const queued = (action) => () => hand.input(action);
  const undo = queued(() => hand.play("undo")),
    auto = queued(() => hand.play("auto"));
  const more = queued(() => hand.resize(1)),
    fewer = queued(() => hand.resize(-1));
  const hint = queued(() => void view.aside(showHint)),
    help = () => showHelp(first.variant);
  const undoTool = tool("Undo", "z", undo),
    autoTool = tool("Auto", "a", auto),
    resignTool = tool("Resign", "x", resign);
  const hintTool = isPractice && tool("Hint", "h", hint);
  let shownAt;

  function tick() {
    const { game } = hand;
    if (game.race && !isOver(game)) stage.count(game, game.par, msUntil(game.closes_at), "Left");
    else stage.count(game, game.par, game.elapsed_ms + (isOver(game) ? 0 : Date.now() - shownAt));
  }

  function showGame(game, before, move) {
    shownAt = Date.now();
    table.show(game);
    showPick(hand.pick);
    tick();
    stage.element.dataset.version = game.version;
    stage.element.classList.toggle("won", game.status === "won");
    undoTool.disabled = !game.can_undo;
    autoTool.disabled = !game.can_auto;
    for (const each of [resignTool, hintTool, ...table.piles.values()]) if (each) each.disabled = isOver(game);
    if (move === "draw" && game.waste.length) announce(`Drew the ${cardName(game.waste.at(-1))}`);
    else if (move) announce(describeMove(before, move));
    if (isOver(game) && !(before && isOver(before))) onOver(game, stage);
  }

  function showPick(pick) {
    const { game } = hand;
    const targets = pick ? targetsOf(game, pick.from) : [];
    table.mark(pick, targets);
    if (!pick) return stage.say(advice(game), game.dead_end || game.status === "stuck");
    const cards = cardsAt(game, pick.from).slice(-pick.count).map(cardLabel);
    stage.say([
      cards.length > 1 ? `${cards[0]} to ${cards.at(-1)}` : cards[0],
      targets.length ? " picked" : " has nowhere to go",
      longestRun(game, pick.from) > 1 && [tool("Fewer", null, fewer), tool("More", null, more)],
    ]);
  }

  function showProblem(text) {
    table.show(hand.game);
    stage.say(text, true);
  }

  async function showHint() {
    stage.say("Thinking…");
    const { verdict, move, version } = await view.ask("hint", { game: first.game }).finally(() => showPick(hand.pick));
    if (version !== hand.game.version || isOver(hand.game)) return;
    hand.hold(null);
    table.markMove(move);
    stage.say(move ? `Hint: ${capital(describeMove(hand.game, move))}` : (VERDICTS[verdict] ?? ""));
  }

  async function resign() {
    const consequence = first.ranked ? "It counts as a loss, and there is no second attempt." : "It ends as a loss.";
    if (!isOver(hand.game) && (await confirmed("Resign this game?", consequence, "Resign")))
      hand.queue(() => hand.resign());
  }

  function showWaste() {
    const cards = hand.game.waste.toReversed().map(cardElement);
    dialog("The waste, top card first", cards.length ? h("div.laid-out", cards) : h("p", "It is empty."));
  }

  const press = (place) => queued(() => hand.press(place));
  onKeys(view, {
    ...Object.fromEntries(first.tableau.map((_, index) => [PILE_KEYS[index], press(`t${index + 1}`)])),
    ...(table.piles.has("stock") && { s: press("w"), d: press("stock"), " ": press("stock") }),
    f: press("f"),
    z: undo,
    a: auto,
    x: resign,
    "?": help,
    h: isPractice ? hint : () => stage.say("Hints are for practice games", true),
    ArrowUp: more,
    ArrowDown: fewer,
    Escape: queued(() => hand.hold(null)),
  });
  usePointer(table, hand);
  fill(
    stage.tools,
    undoTool,
    autoTool,
    hintTool,
    table.piles.has("w") && tool("Waste", null, showWaste),
    tool("Help", "?", help),
    resignTool,
  );

  const reload = () => hand.queue(() => hand.reload());
  view.onReturn(reload);
  view.every(250, tick);
  view.every(2000, () => first.closes_at && msUntil(first.closes_at) < 0 && reload());
  showGame(first);
  return stage;
}
