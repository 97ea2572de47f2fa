// A finished game, step by step: as played, with the solver's review, or the par line.
import { fill, h } from "../lib/dom.js";
import { capital, count, dealName, outcome } from "../lib/format.js";
import { absolute, path } from "../lib/links.js";
import { copy } from "../lib/transfer.js";
import { button, buttonLink } from "../lib/widgets.js";
import { requirePlayer } from "../net/session.js";
import { cardsHome, describeMove } from "../table/moves.js";
import { Stage, onKeys, tool } from "../table/stage.js";

const STEP_MS = 600;

const noteText = ({ kind, cost }) =>
  ({ losing: "lost the game", slow: `cost ${count(cost, "move")}` })[kind] ?? "couldn't be judged in time";

function reviewSummary({ verdict, losing_move, notes, complete, withheld }, status) {
  let text = status === "won" ? "No move was wasted." : "It could still be won when it ended.";
  if (notes.length) text = "These moves mattered:";
  if (verdict === "unwinnable") text = "This deal couldn't be won.";
  else if (losing_move !== null) text = `It could be won until move ${losing_move + 1}.`;
  else if (!complete && !notes.length) text = "The solver ran out of time.";
  return [withheld && notes.length > 0 && "Better moves are shown once the day closes. ", text];
}

function playback(view, record) {
  const { log, layouts, times_ms: times } = record;
  const who = record.game === null ? "The par line" : h("bdi", record.name);
  const stage = new Stage(record, [who, ` · ${dealName(record)}`], layouts[0]);
  const slider = h("input", {
    type: "range",
    max: log.length,
    "aria-label": "Position",
    oninput: () => seek(Number(slider.value)),
  });
  const realTime = h("input", { type: "checkbox", onchange: () => timer && run(true) });
  const playTool = tool("Play", null, () => run(!timer));
  const notes = new Map();
  let step, timer;

  function show(index) {
    slider.value = step = Math.max(0, Math.min(index, log.length));
    const layout = layouts[step],
      note = notes.get(step);
    stage.table.show(layout);
    stage.table.markMove(note && (note.better ?? log[step]));
    stage.count(layout, record.par, step === log.length ? record.time_ms : (times[step - 1] ?? 0));
    if (step === log.length) return stage.say(outcome({ ...record, moves: layout.moves, home: cardsHome(layout) }));
    stage.say(
      [
        `${step + 1} of ${log.length}: ${capital(describeMove(layout, log[step]))}`,
        note && ` ${noteText(note)}.`,
        note?.better && ` Better: ${describeMove(layout, note.better)}.`,
      ],
      Boolean(note),
    );
  }

  function run(isPlaying) {
    clearTimeout(timer);
    if (isPlaying && step === log.length) show(0);
    playTool.textContent = isPlaying ? "Pause" : "Play";
    timer =
      isPlaying &&
      setTimeout(
        () => {
          show(step + 1);
          run(step < log.length);
        },
        realTime.checked ? times[step] - (times[step - 1] ?? 0) : STEP_MS,
      );
  }

  function seek(index) {
    run(false);
    show(index);
  }

  function annotate(review) {
    record.par ??= review.par;
    for (const note of review.notes) notes.set(note.index, note);
    fill(
      stage.extra,
      h("p", reviewSummary(review, record.status)),
      h(
        "div.notes",
        review.notes.map((note) => tool(`Move ${note.index + 1} ${noteText(note)}`, null, () => seek(note.index))),
      ),
    );
    if (!timer) seek(step || (review.losing_move ?? review.notes[0]?.index ?? 0));
  }

  const back = () => seek(step - 1),
    forward = () => seek(step + 1);
  onKeys(view, {
    ArrowLeft: back,
    ArrowRight: forward,
    Home: () => seek(0),
    End: () => seek(log.length),
    " ": () => run(!timer),
  });
  fill(
    stage.tools,
    slider,
    tool("Back", null, back),
    playTool,
    tool("Next", null, forward),
    record.game !== null && h("label", realTime, "Real timing"),
  );
  view.onEnd(() => clearTimeout(timer));
  show(0);
  return { stage, annotate };
}

export async function replay(view, id) {
  const { stage } = playback(view, await view.ask("replay", { game: view.number(id) }));
  fill(
    stage.extra,
    h(
      "div.row",
      buttonLink("Review", path("review", id)),
      button("Copy link", () => copy(absolute(path("replay", id)))),
    ),
  );
  return stage.element;
}

export async function review(view, id) {
  requirePlayer();
  const game = view.number(id);
  const { stage, annotate } = playback(view, await view.ask("replay", { game }));
  fill(stage.extra, h("p", "The solver is going through the game…"));
  stage.extra.role = "status";
  view.ask("review", { game }).then(annotate, (error) => fill(stage.extra, h("p", error.message)));
  return stage.element;
}

export async function solution(view, variant, date) {
  return playback(view, await view.ask("solution", { variant, date })).stage.element;
}
