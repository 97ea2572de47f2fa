"""How near to par strong, honest, simulated players come on a deal. That is what a line is held against."""

from functools import lru_cache

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import spell
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.evidence.kept_line import card_moves, without_padding
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.kernels.card_sets import Words
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW, MOVE, PARENT, SELF, SPENT
from fairdeal_server.solver.search.space import Space
from fairdeal_server.solver.solving import space_from

PLANNERS = 32

_MOST_STEPS = 90


@lru_cache(maxsize=64)
def rivals_moves(variant: Variant, start: Layout) -> tuple[int | None, ...]:
    """Returns the length of each rival's line without padding, or None for one that lost."""
    if blind_play := SOLVERS[variant.name].blind_play:
        lines = blind_play.rival_lines(variant, start)
    else:
        space = space_from(variant, start)
        lines = [planned_line(space, width=10 + 3 * seed, seed=seed) for seed in range(PLANNERS)]
    return tuple(
        len(without_padding(variant, start, card_moves(start, enumerate(line)))) if line else None for line in lines
    )


def planned_line(space: Space, width: int, seed: int) -> Line | None:
    """Plays a game with every card in view, by following the `width` most promising lines at once."""
    chance = np.random.default_rng(seed)
    thrift, whim = chance.uniform(1, 4), chance.uniform(2, 8)
    position, moves = space.start, list(space.safe_moves(space.start))
    for move in moves:
        position = position.after(move)
    steps = [np.array([(*space.encode(position), 0, 0, 0)], np.int64)]
    seen: set[tuple[int, int]] = set()
    while not len(winners := np.flatnonzero((steps[-1][:, [LOW, HIGH]] == space.won).all(axis=1))):
        if not len(steps[-1]) or len(steps) > _MOST_STEPS:
            return None
        children = _children(space, steps[-1])
        guesses = np.empty(len(children), np.int64)
        space.guess(children, guesses)
        dislikes = guesses + thrift * children[:, SPENT] + whim * chance.random(len(children))
        steps.append(_first_unseen(children[np.argsort(dislikes)], width, seen))

    path, row = [], winners[0]
    for step in reversed(steps[1:]):
        path.append(step[row].tolist())
        row = step[row, PARENT]
    for state in reversed(path):
        for move in list(space.moves(position, state[MOVE], (state[LOW], state[HIGH]))):
            moves.append(move)
            position = position.after(move)
    return tuple(spell(*move) for move in moves)


def _children(space: Space, states: Words) -> Words:
    numbered, children = states.copy(), np.empty((len(states) * space.most_moves, COLUMNS), np.int64)
    numbered[:, SELF] = np.arange(len(states))
    return children[: space.expand(numbered, children)]


def _first_unseen(states: Words, most: int, seen: set[tuple[int, int]]) -> Words:
    rows: list[int] = []
    for row, state in enumerate(zip(states[:, LOW].tolist(), states[:, HIGH].tolist(), strict=True)):
        if len(rows) == most:
            break
        if state not in seen:
            seen.add(state)
            rows.append(row)
    return states[rows]
