"""Best-first search over any game's space. Kernels do the work a batch at a time, and this loop keeps the budget."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import Move, spell
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.kernels import frontier
from fairdeal_server.solver.search.kernels.card_sets import Words
from fairdeal_server.solver.search.lines import check_win
from fairdeal_server.solver.search.space import Aim, Space
from fairdeal_server.solver.sizing import MOST_STATES

NO_LIMIT = 1 << 31

_LARGEST_BATCH = 1024


class Order(NamedTuple):
    """Which state is looked at next: the one with the least `past * detours so far + future * estimate`."""

    past: int
    future: int
    aim: Aim


SHORTER_WINS = (Order(1, 4, Aim.SHORT_WIN), Order(1, 2, Aim.SHORT_WIN))  # the quicker first
SHORTEST_WIN = Order(1, 1, Aim.SHORTEST_WIN)


def any_win_order(space: Space) -> Order:
    return Order(*space.any_win_weights, Aim.ANY_WIN)


class OutOfBudget(Exception):
    """The search stopped without an answer, and can't be used again."""


class SeenStates:
    """The states that a search has reached, and the cheapest way to each."""

    most = MOST_STATES  # A worker on a small machine lowers this as it starts.

    def __init__(self, space: Space, most: int | None = None) -> None:
        self._space = space
        self.nodes = np.empty(most or self.most, frontier.NODE)  # takes memory only as it is filled
        self.used = 1
        self._largest_table = 1 << (2 * len(self.nodes)).bit_length()
        self._resize_table(1 << 16)

    def first_row(self, position: Layout, spent: int) -> tuple[int, ...]:
        """Returns the row with which a search from this position begins."""
        return (*self._space.encode(_after(position, self._space.safe_moves(position))), 0, 0, spent)

    def admit(self, rows: Words, *, reopen: bool) -> Words:
        """Stores the rows that are new or, with `reopen`, cheaper, and returns those."""
        if self.used + len(rows) > len(self.nodes):
            raise OutOfBudget
        while 3 * (self.used + len(rows)) > len(self._table) and len(self._table) < self._largest_table:
            self._resize_table(min(8 * len(self._table), self._largest_table))
        fresh = rows[: frontier.admit(self.nodes, self.used, self._table, rows, reopen)]
        self.used += len(fresh)
        return fresh

    def line(self, start: Layout, winner: int) -> Line:
        """Returns the moves that lead to the winning node, checked by the rules."""
        path, node = [], self.nodes[winner]
        while node["parent"]:
            path.append((int(node["move"]), (int(node["low"]), int(node["high"]))))
            node = self.nodes[node["parent"]]
        moves = list(self._space.safe_moves(start))
        position = _after(start, moves)
        for move, reached in reversed(path):
            steps = list(self._space.moves(position, move, reached))
            moves += steps
            position = _after(position, steps)
        line = tuple(spell(*move) for move in moves)
        check_win(self._space.variant, start, line)
        return line

    def _resize_table(self, slots: int) -> None:
        self._table = np.zeros(slots, np.int32)
        frontier.rehash(self.nodes, self.used, self._table)


class Search:
    """Remembers every state from one `run` to the next, and skips those that it has reached as cheaply before."""

    def __init__(self, space: Space, order: Order, *, most_states: int | None = None) -> None:
        self._space, self._order = space, order
        self.seen = SeenStates(space, most_states)
        self._batch = np.empty((_LARGEST_BATCH, frontier.COLUMNS), np.int64)
        self._children = np.empty((_LARGEST_BATCH * space.most_moves, frontier.COLUMNS), np.int64)
        self._estimates = np.empty(len(self._children), np.int64)

    def run(self, position: Layout, budget: Budget, spent: int = 0, limit: int = NO_LIMIT) -> Line | None:
        """Returns a win whose detours, added to `spent`, are fewer than `limit`, or None if there is none."""
        space, nodes, children, estimates = self._space, self.seen.nodes, self._children, self._estimates
        past, future, aim = self._order
        expand, estimate = space.kernels_for(aim)
        children[0] = self.seen.first_row(position, spent)
        buckets, first = np.zeros(frontier.BUCKETS, np.int32), frontier.BUCKETS
        child_count, looked_at = 1, 0
        while True:
            fresh = self.seen.admit(children[:child_count], reopen=aim is not Aim.ANY_WIN)
            estimate(fresh, estimates)
            first = frontier.push(nodes, buckets, first, fresh, estimates, past, future, limit)
            # Batches start small, as an easy search is over before a wide one would get deep.
            batch = self._batch[: 8 + looked_at // 128]
            taken, first, winner = frontier.pop(nodes, buckets, first, batch, *space.won)
            if winner:
                return self.seen.line(position, winner)
            if not taken:
                return None
            if budget.is_spent:
                raise OutOfBudget
            budget.spend(taken)
            looked_at += taken
            child_count = expand(batch[:taken], children)


def memo_size(most: int) -> int:
    """Returns how many entries to give a game's memo: this power of two, or a smaller one where memory is short."""
    return min(most, 1 << (SeenStates.most // 8).bit_length())


def _after(position: Layout, moves: Iterable[Move]) -> Layout:
    for move in moves:
        position = position.after(move)
    return position
