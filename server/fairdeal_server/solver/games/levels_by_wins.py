"""Levels by how often a crowd of simulated players wins the deal."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import BANDS, Line
from fairdeal_server.solver.games.levels import Accepted, Levels, Prove, Rating
from fairdeal_server.solver.search.best_first import NO_LIMIT

# Fresh deals are taken from well inside each band, and a little above its middle. Most deals are rarely won, so one
# that this crowd often wins owes some of that to luck or taste, and other players will win it less often.
AIMS = {"easy": range(70, 89), "medium": range(38, 55), "hard": range(17, 28)}
CROWD_SIZE = 100  # so that its wins are a percentage
_ANY_LEVEL = range(AIMS["hard"].start, AIMS["easy"].stop)


@dataclass(frozen=True)
class LevelsByWins(Levels):
    outcomes: Callable[[Variant, Layout], Iterable[bool]]  # whether each of them wins

    def rate(self, variant: Variant, start: Layout, line: Line) -> Rating:
        win_rate = sum(self.outcomes(variant, start))
        return Rating(difficulty_of(win_rate), win_rate)

    def accept(self, variant: Variant, start: Layout, level: str, prove: Prove) -> Accepted | None:
        win_rate = win_rate_within(self.outcomes(variant, start), AIMS[level])
        line = None if win_rate is None else prove(range(NO_LIMIT))
        return Accepted(line, win_rate) if line else None

    def suits_a_race(self, variant: Variant, start: Layout, level: str | None, prove: Prove) -> bool:
        return win_rate_within(self.outcomes(variant, start), AIMS[level] if level else _ANY_LEVEL) is not None


def difficulty_of(win_rate: int) -> str:
    """Returns the level of a win rate, also for deals that are too easy or too hard to be offered."""
    return next((level for level, band in BANDS.items() if win_rate >= band.start), "hard")


def win_rate_within(outcomes: Iterable[bool], wanted: range) -> int | None:
    """Returns the deal's win rate if it is in the range.

    Gives up as soon as that looks unlikely, so it misses a few.
    """
    wins = 0
    for played, won in enumerate(outcomes, 1):
        wins += won
        if _is_too_few(wins, played, wanted[0]) or _is_too_few(played - wins, played, 100 - wanted[-1]):
            return None
    return wins if wins in wanted else None


def _is_too_few(seen: int, played: int, percentage: int) -> bool:
    """Returns whether this is over a standard deviation and half a game short of what the percentage leads one to
    expect.
    """
    deviation = math.isqrt(played * percentage * (100 - percentage))
    return played < CROWD_SIZE and 100 * seen + 50 + deviation < played * percentage
