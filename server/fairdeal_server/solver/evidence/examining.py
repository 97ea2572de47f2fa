"""All that is found in one won game. Nothing goes by the clock: the work is bounded by the log's length."""

from collections.abc import Iterator, Sequence

import numpy as np

from fairdeal_rules.cards import Pile
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring.findings import NEAR_PAR, Findings
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.evidence import gambles
from fairdeal_server.solver.evidence.kept_line import CardMove, card_moves, without_padding
from fairdeal_server.solver.evidence.rivals import rivals_moves
from fairdeal_server.solver.review.game_tree import GameTree
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW
from fairdeal_server.solver.search.space import Space
from fairdeal_server.solver.solving import space_from

_PLAIN_OPTIONS = 2  # a move is hard to find if at least so many others look better


def examine(variant: str, cards: Pile, log: tuple[str, ...], par_line: Line) -> Findings:
    rules = VARIANTS[variant]
    tree = GameTree(rules, cards, log)
    kept = card_moves(tree.start, ((index, move) for index in tree.kept for move in tree.branches[index].moves))
    line = without_padding(rules, tree.start, kept)
    choices = list(gambles.choices(kept, tree.numbers)) if isinstance(rules, Grandfather) else []
    taken = tuple(choice.gamble for choice in choices if choice.gamble)
    moves = max(len(line) - gambles.thrown_moves(taken), len(par_line))
    rivals = rivals_moves(rules, tree.start) if moves <= len(par_line) + NEAR_PAR else ()
    if rules.hides_cards:
        hard = [choice.entry for choice in choices if choice.is_hard]
    else:
        hard = list(_hard_to_find(space_from(rules, tree.start), line)) if rivals else []
    return Findings(
        over_par=moves - len(par_line),
        padding=tree.moves - moves,
        is_solvers_line=_detours(card_moves(tree.start, enumerate(par_line))) == _detours(line),
        rivals=tuple(None if rival is None else rival - len(par_line) for rival in rivals),
        hard_choices=tuple(hard),
        gambles=taken,
    )


def _detours(line: Sequence[CardMove]) -> list[tuple[str, str]]:
    """Returns the line's detours, sorted so that their order doesn't matter."""
    return sorted((move.card, move.onto) for move in line if move.is_detour)


def _hard_to_find(space: Space, line: Sequence[CardMove]) -> Iterator[int]:
    """Returns the entries of the detours that look worse than other moves, to someone who looks one move ahead."""
    for move in line:
        if move.is_detour:
            before = move.before
            steps = [before.step(each) for each in map(read_move, space.variant.legal(before)) if each.length == 1]
            guesses = _guesses(space, [before.after_step(step) for step in steps])
            own = min(guess for step, guess in zip(steps, guesses, strict=True) if step.cards[0] == move.card)
            if sum(guess < own for guess in guesses) >= _PLAIN_OPTIONS:
                yield move.entry


def _guesses(space: Space, positions: Sequence[Layout]) -> list[int]:
    states, guesses = np.zeros((len(positions), COLUMNS), np.int64), np.empty(len(positions), np.int64)
    states[:, [LOW, HIGH]] = [space.encode(position) for position in positions]
    space.guess(states, guesses)
    return [int(guess) for guess in guesses]
