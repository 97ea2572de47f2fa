"""Short wins for a game whose par can seldom be proven, found by beam searches that grow wider."""

from contextlib import suppress

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.search.best_first import OutOfBudget, SeenStates
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW, SELF, SPENT
from fairdeal_server.solver.search.lines import detours
from fairdeal_server.solver.search.space import Aim, Space

_WIDTHS = (16, 128, 1024, 4096, 16_384, 65_536)
# What a detour weighs against a point of the game's guess. The first wins more surely, and the second sooner.
_THRIFTS = (2, 4)


def best_known(space: Space, position: Layout, line: Line, budget: Budget, *, most_states: int | None = None) -> Line:
    """Returns the shortest win from the position that the budget finds, given any win."""
    with suppress(OutOfBudget):
        for width in _WIDTHS:
            for thrift in _THRIFTS:
                beam = _Beam(space, width, thrift, SeenStates(space, most_states))
                line = beam.run(position, budget, limit=detours(position, line)) or line
                if not beam.has_dropped_any:
                    return line
                del beam  # or its memory would still be taken when the next one asks for its own
    return line


class _Beam:
    """Follows the `width` most promising lines at once, a move at a time."""

    def __init__(self, space: Space, width: int, thrift: int, seen: SeenStates) -> None:
        self._space, self._width, self._thrift, self._seen = space, width, thrift, seen
        self.has_dropped_any = False

    def run(self, position: Layout, budget: Budget, limit: int) -> Line | None:
        """Returns its shortest win with fewer than `limit` detours, if it finds one."""
        space, seen = self._space, self._seen
        expand, forecast = space.kernels_for(Aim.SHORT_WIN)
        children = np.empty((self._width * space.most_moves, COLUMNS), np.int64)  # takes memory only as it is filled
        children[0] = seen.first_row(position, spent=0)
        child_count, winner = 1, 0
        while child_count:
            fresh = seen.admit(children[:child_count], reopen=True)
            for row in fresh[(fresh[:, LOW] == space.won[0]) & (fresh[:, HIGH] == space.won[1])]:
                if row[SPENT] < limit:
                    winner, limit = int(row[SELF]), int(row[SPENT])
            totals, guesses = np.empty(len(fresh), np.int64), np.empty(len(fresh), np.int64)
            forecast(fresh, totals)
            space.guess(fresh, guesses)
            totals += fresh[:, SPENT]
            hopeful = np.flatnonzero(totals < limit)
            kept = hopeful[np.argsort((self._thrift * totals + guesses)[hopeful], kind="stable")[: self._width]]
            self.has_dropped_any |= len(kept) < len(hopeful)
            if budget.is_spent:
                raise OutOfBudget
            budget.spend(len(kept))
            child_count = expand(fresh[kept], children)
        return seen.line(position, winner) if winner else None
