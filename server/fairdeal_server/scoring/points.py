"""How results are ordered, and what they are worth in a season."""

from calendar import monthrange
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from fairdeal_server.play.record import Result
from fairdeal_server.rules.cards import DECK

# A score has the first criterion above this, and the second below it.
SCORE_STEP = 2**32
_FIRST_LOSS = 2**24

EXPLANATION = (
    "Your first game on each daily deal is ranked. Its clock starts when you see the cards, and doesn't pause. "
    "A day closes one hour after it ends, and a game that is unfinished then is lost.",
    "Wins rank by fewest moves, then by time. Losses come after them, by most cards home, then by fewest moves.",
    "A win is worth 100 points less one for each move over par, and at least 50. A loss is worth three points for "
    "every four cards home. How many others played makes no difference.",
    "A week, from Monday, counts your best six days, and a month all but your worst four. "
    "The all-time table adds up your weeks. Practice never counts.",
)


def score(result: Result) -> int:
    """The place of a result on a board: lower is better, and equal scores share a rank."""
    if result.status == "won":
        return result.moves * SCORE_STEP + result.time_ms
    return (_FIRST_LOSS + len(DECK) - result.home) * SCORE_STEP + result.moves


def points(result: Result, par: int) -> int:
    if result.status == "won":
        return max(50, 100 - max(0, result.moves - par))
    return result.home * 3 // 4


def shared_ranks(ordered: Sequence[object], first_rank: int = 1, offset: int = 0) -> list[int]:
    """Ranks for scores in order, where equals share one: 1, 2, 2, 4. A later page gives where it begins."""
    ranks: list[int] = []
    for index, value in enumerate(ordered):
        ranks.append(first_rank if index == 0 else ranks[-1] if value == ordered[index - 1] else offset + index + 1)
    return ranks


class Span(NamedTuple):
    """A week or a month."""

    period: str
    first: str
    last: str
    counted_days: int

    def total(self, daily_points: Iterable[int]) -> int:
        return sum(sorted(daily_points, reverse=True)[: self.counted_days])


ALL_TIME = "all"


def week_of(day: str) -> Span:
    monday = date.fromisoformat(day) - timedelta(days=date.fromisoformat(day).weekday())
    return Span(f"week {monday}", str(monday), str(monday + timedelta(days=6)), 6)


def month_of(day: str) -> Span:
    first = date.fromisoformat(day).replace(day=1)
    length = monthrange(first.year, first.month)[1]
    return Span(f"month {first}", str(first), str(first.replace(day=length)), length - 4)
