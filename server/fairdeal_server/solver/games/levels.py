"""What makes a game's deal easy, medium or hard, and fit to be offered."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import DIFFICULTIES, Line
from fairdeal_server.solver.search.lines import detours

# Gives the deal's shortest win, if that is quickly proven and its detours are in the range.
Prove = Callable[[range], Line | None]


class Rating(NamedTuple):
    difficulty: str
    win_rate: int | None = None  # the percentage of a simulated crowd that wins


class Accepted(NamedTuple):
    line: Line  # a shortest win, or the best that is known in a game whose par isn't proven
    win_rate: int | None = None
    careful: int | None = None


class Levels(ABC):
    @abstractmethod
    def rate(self, variant: Variant, start: Layout, line: Line) -> Rating:
        """Labels any winnable deal, given the shortest win that is known."""

    @abstractmethod
    def accept(self, variant: Variant, start: Layout, level: str, prove: Prove) -> Accepted | None:
        """Returns None unless the deal makes a good daily at this level.

        Most are turned down, so cheap tests go first.
        """

    @abstractmethod
    def suits_a_race(self, variant: Variant, start: Layout, level: str | None, prove: Prove) -> bool:
        """Returns whether the deal is of this level, or with None, of any.

        Players are waiting, so nothing else is asked of it.
        """


@dataclass(frozen=True)
class LevelsByPar(Levels):
    """By detours: the moves of par that neither draw a card nor send one home.

    The fewest detours of a medium deal, and of a hard one, cut a game's deals roughly into thirds.
    """

    medium: int
    hard: int

    def rate(self, variant: Variant, start: Layout, line: Line) -> Rating:
        needed = detours(start, line)
        if needed >= self.hard:
            return Rating("hard")
        return Rating("medium" if needed >= self.medium else "easy")

    def accept(self, variant: Variant, start: Layout, level: str, prove: Prove) -> Accepted | None:
        line = prove(self.offered_detours(level))
        return Accepted(line) if line else None

    def suits_a_race(self, variant: Variant, start: Layout, level: str | None, prove: Prove) -> bool:
        return level is None or prove(self.offered_detours(level)) is not None

    def offered_detours(self, level: str) -> range:
        """Deals that nearly play themselves are left out."""
        width = self.hard - self.medium
        edges = (self.medium - width, self.medium, self.hard, self.hard + 3 * width)
        index = DIFFICULTIES.index(level)
        return range(edges[index], edges[index + 1])
