"""Best-first search over any game's space. Kernels do the work a batch at a time, and this loop keeps the budget."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import Move, spell
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.kernels import frontier
from fairdeal_server.solver.search.lines import check_win
from fairdeal_server.solver.search.space import Space
from fairdeal_server.solver.sizing import MOST_STATES

NO_LIMIT = 1 << 31

_LARGEST_BATCH = 1024


class Order(NamedTuple):
    """Which state is looked at next: the one with the least `past * detours so far + future * estimate`."""

    past: int
    future: int
    by_bound: bool  # otherwise the estimate is the game's guess, and no state is looked at twice


ANY_WIN = Order(0, 1, by_bound=False)
SHORTER_WINS = (Order(1, 4, by_bound=True), Order(1, 2, by_bound=True))  # the quicker first
SHORTEST_WIN = Order(1, 1, by_bound=True)


class OutOfBudget(Exception):
    """The search stopped without an answer, and can't be used again."""


class Search:
    """Remembers every state from one `run` to the next, and skips those that it has reached as cheaply before."""

    most_states = MOST_STATES  # A worker on a small machine lowers this as it starts.

    def __init__(self, space: Space, order: Order, *, most_states: int | None = None) -> None:
        self._space, self._order = space, order
        self._nodes = np.empty(most_states or self.most_states, frontier.NODE)  # takes memory only as it is filled
        self._largest_table = 1 << (2 * len(self._nodes)).bit_length()
        self._used = 1
        self._resize_table(1 << 16)
        self._batch = np.empty((_LARGEST_BATCH, frontier.COLUMNS), np.int64)
        self._children = np.empty((_LARGEST_BATCH * space.most_moves, frontier.COLUMNS), np.int64)
        self._estimates = np.empty(len(self._children), np.int64)

    def run(self, position: Layout, budget: Budget, spent: int = 0, limit: int = NO_LIMIT) -> Line | None:
        """Returns a win whose detours, added to `spent`, are fewer than `limit`, or None if there is none."""
        space, nodes, children, estimates = self._space, self._nodes, self._children, self._estimates
        past, future, by_bound = self._order
        estimate = space.bound if by_bound else space.guess
        opening = list(space.safe_moves(position))
        children[0] = (*space.encode(_after(position, opening)), 0, 0, spent)
        buckets, first = np.zeros(frontier.BUCKETS, np.int32), frontier.BUCKETS
        child_count, looked_at = 1, 0
        while True:
            self._make_room(child_count)
            fresh = children[: frontier.admit(nodes, self._used, self._table, children[:child_count], by_bound)]
            self._used += len(fresh)
            estimate(fresh, estimates)
            first = frontier.push(nodes, buckets, first, fresh, estimates, past, future, limit)
            # Batches start small, as an easy search is over before a wide one would get deep.
            batch = self._batch[: 8 + looked_at // 128]
            taken, first, winner = frontier.pop(nodes, buckets, first, batch, *space.won)
            if winner:
                return self._line(position, opening, winner)
            if not taken:
                return None
            if budget.is_spent:
                raise OutOfBudget
            budget.spend(taken)
            looked_at += taken
            child_count = space.expand(batch[:taken], children)

    def _make_room(self, states: int) -> None:
        if self._used + states > len(self._nodes):
            raise OutOfBudget
        if 3 * (self._used + states) > len(self._table) and len(self._table) < self._largest_table:
            self._resize_table(min(8 * len(self._table), self._largest_table))

    def _resize_table(self, slots: int) -> None:
        self._table = np.zeros(slots, np.int32)
        frontier.rehash(self._nodes, self._used, self._table)

    def _line(self, start: Layout, opening: list[Move], winner: int) -> Line:
        path, node = [], self._nodes[winner]
        while node["parent"]:
            path.append((int(node["move"]), (int(node["low"]), int(node["high"]))))
            node = self._nodes[node["parent"]]
        moves, position = list(opening), _after(start, opening)
        for move, reached in reversed(path):
            steps = list(self._space.moves(position, move, reached))
            moves += steps
            position = _after(position, steps)
        line = tuple(spell(*move) for move in moves)
        check_win(self._space.variant, start, line)
        return line


def memo_size(most: int) -> int:
    """Returns how many entries to give a game's memo: this power of two, or a smaller one where memory is short."""
    return min(most, 1 << (Search.most_states // 8).bit_length())


def _after(position: Layout, moves: Iterable[Move]) -> Layout:
    for move in moves:
        position = position.after(move)
    return position
