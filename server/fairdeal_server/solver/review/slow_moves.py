"""Finds the moves of a won game that cost length. When all are known, their costs add up to the moves over par."""

import math
from collections.abc import Sequence
from contextlib import suppress

from fairdeal_rules.layout import Layout
from fairdeal_server.solver.answers import Line, Note, Solution
from fairdeal_server.solver.review.game_tree import GameTree
from fairdeal_server.solver.search.best_first import SHORTEST_WIN, OutOfBudget, Search
from fairdeal_server.solver.search.best_known import best_known
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import detours, floor
from fairdeal_server.solver.search.space import Space

_SEARCHED_POSITIONS, _POSITIONS_A_SEARCH = 75, 2000


class _RenewedSearch:
    """Each wasted move has the search reach its states again more cheaply, so a sloppy game can fill it up."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._search: Search | None = None

    def run(self, position: Layout, budget: Budget, spent: int, limit: int) -> Line | None:
        if self._search:
            with suppress(OutOfBudget):
                return self._search.run(position, budget, spent, limit)
            if budget.is_spent:
                raise OutOfBudget
        self._search = None  # gives back its memory before the next takes any
        self._search = Search(self._space, SHORTEST_WIN)
        return self._search.run(position, budget, spent, limit)


def slow_moves(space: Space, tree: GameTree, best: Solution, budget: Budget) -> tuple[list[Note], Solution]:
    """Returns the notes, and the best line for the deal, which is `best` if nothing shorter turns up.

    Works back from the win, asking at each position for a finish that beats the best one through the next. Detours are
    counted from the deal, so one search serves for all: a state that it reached as cheaply before can't beat it.
    """
    notes = _undos(tree)
    played = tuple(move for index in tree.kept for move in tree.branches[index].moves)
    search = _RenewedSearch(space)
    made = len(played)  # the moves up to the position in hand
    finish: Line = ()  # the shortest from there
    for count, index in reversed(list(enumerate(tree.kept, 1))):
        if best.proven and made + len(finish) == len(best.line):
            return notes, best
        before, _, moves, _ = tree.branches[index]
        made, finish = made - len(moves), moves + finish
        spent = made - (floor(tree.start) - floor(before))
        try:
            if best.proven and not made:
                shorter = best.line if len(best.line) < len(finish) else None
            else:
                shorter = search.run(before, budget, spent, limit=spent + detours(before, finish))
        except OutOfBudget:
            notes += [Note(earlier, "unknown") for earlier in tree.kept[:count]]
            line = played[:made] + finish
            return notes, best if len(best.line) <= len(line) else Solution("winnable", line)
        if shorter:
            notes.append(Note(index, "slow", len(finish) - len(shorter), shorter[0]))
            finish = shorter
    return notes, Solution("winnable", finish, proven=True)


def slow_moves_as_far_as_known(
    space: Space, tree: GameTree, best: Solution, budget: Budget
) -> tuple[list[Note], Solution]:
    """Does the same for a game whose par isn't proven. Each note rests on a shorter win that was found.

    Up to 75 positions, evenly spaced, each get a small search, however long the game was. So a slow move may be
    missed, or show up at an earlier one.
    """
    notes = _undos(tree)
    finish: Line = ()
    spacing = math.ceil(len(tree.kept) / _SEARCHED_POSITIONS)
    for first in reversed(range(0, len(tree.kept), spacing)):
        stretch = tree.kept[first : first + spacing]
        finish = (*(move for index in stretch for move in tree.branches[index].moves), *finish)
        if budget.is_spent:
            return notes + [Note(earlier, "unknown") for earlier in tree.kept[: first + spacing]], best
        shorter = best_known(space, tree.branches[stretch[0]].before, finish, budget.part(_POSITIONS_A_SEARCH))
        if first == 0 and best.verdict == "winnable":
            shorter = min(shorter, best.line, key=len)
        if len(shorter) < len(finish):
            index, better = _where_it_differs(tree, stretch, shorter)
            notes.append(Note(index, "slow", len(finish) - len(shorter), better))
            finish = shorter
    return notes, Solution("winnable", finish)


def _where_it_differs(tree: GameTree, stretch: Sequence[int], line: Line) -> tuple[int, str]:
    """Returns the first entry of the stretch that the line doesn't follow, or else its last, and the line's move."""
    for index in stretch[:-1]:
        moves = tree.branches[index].moves
        if line[: len(moves)] != moves:
            return index, line[0]
        line = line[len(moves) :]
    return stretch[-1], line[0]


def _undos(tree: GameTree) -> list[Note]:
    """An undo wastes itself and the moves that it takes back, whatever their worth."""
    return [Note(undo, "slow", 1 + len(tree.branches[index].moves)) for undo, index in tree.taken_back.items()]
