"""Finds the moves of a game before which it could be won, and after which it couldn't."""

from contextlib import suppress

from fairdeal_rules.layout import Layout
from fairdeal_server.solver.answers import Line, Note, Solution
from fairdeal_server.solver.review.game_tree import GameTree
from fairdeal_server.solver.search.best_first import OutOfBudget, Search, any_win_order
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.space import Space
from fairdeal_server.solver.solving import shorten, space_from


class Verdicts:
    """What is known of the positions of one game."""

    def __init__(self, space: Space, tree: GameTree, par_line: Line | None) -> None:
        self._space, self._tree = space, tree
        self._known: dict[Layout, Solution] = {tree.start: Solution("winnable", par_line)} if par_line else {}

    def of(self, position: Layout) -> Solution:
        return self._known.get(position, Solution("unknown"))

    def settle(self, path: list[int], budget: Budget) -> None:
        """Works back along the path to its last winnable position.

        One search serves for all: until it finds a win, every state that it remembers is lost.
        """
        branches = [self._tree.branches[index] for index in path]
        positions = [self._tree.start, *(branch.after for branch in branches)]
        lost = (at for at, position in enumerate(positions) if self.of(position).verdict == "unwinnable")
        first_lost = next(lost, len(positions))
        self._known.update(dict.fromkeys(positions[first_lost:], Solution("unwinnable")))
        search = Search(self._space, any_win_order(self._space))
        with suppress(OutOfBudget):
            for at in reversed(range(first_lost)):
                if positions[at] not in self._known:
                    line = search.run(positions[at], budget)
                    self._known[positions[at]] = Solution("unwinnable") if line is None else Solution("winnable", line)
                if self._known[positions[at]].verdict == "winnable":
                    for before, after, moves, _ in reversed(branches[:at]):
                        self._known.setdefault(before, Solution("winnable", moves + self._known[after].line))
                    return

    def improve(self, position: Layout, budget: Budget) -> None:
        """Shortens the position's line, since the first move of just any win may be a pointless one."""
        self._known[position] = shorten(space_from(self._space.variant, position), self.of(position).line, budget)

    def is_losing(self, index: int) -> bool:
        before, after, *_ = self._tree.branches[index]
        return self.of(before).verdict == "winnable" and self.of(after).verdict == "unwinnable"

    def notes(self) -> list[Note]:
        notes = []
        for index, (before, after, *_) in self._tree.branches.items():
            if self.is_losing(index):
                notes.append(Note(index, "losing", better=self.of(before).line[0]))
            elif self.of(before).verdict != "unwinnable" and self.of(after).verdict != "winnable":
                notes.append(Note(index, "unknown"))
        return notes
