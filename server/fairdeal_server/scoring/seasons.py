"""Weeks, months and all time, and what a player's days add up to in each."""

from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple


class Span(NamedTuple):
    """A week or a month."""

    period: str
    first: str
    last: str
    counted_days: int

    def total(self, daily_points: Iterable[int]) -> int:
        return sum(sorted(daily_points, reverse=True)[: self.counted_days])


ALL_TIME = "all"


@lru_cache(maxsize=64)
def week_of(day: str) -> Span:
    monday = date.fromisoformat(day) - timedelta(days=date.fromisoformat(day).weekday())
    return Span(f"week {monday}", str(monday), str(monday + timedelta(days=6)), 6)


@lru_cache(maxsize=64)
def month_of(day: str) -> Span:
    first = date.fromisoformat(day).replace(day=1)
    length = monthrange(first.year, first.month)[1]
    return Span(f"month {first}", str(first), str(first.replace(day=length)), length - 4)


class CountedDay(NamedTuple):
    date: str
    points: int
    won: bool


class Sums(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0


def sums_around(day: str, counted: Sequence[CountedDay], before: Mapping[str, Sums]) -> dict[str, Sums]:
    """A player's week, month and all time, by period, once their result on this day has changed.

    `counted` has at least their days in that week and month, and `before` what those periods held until now.
    """
    week, month = week_of(day), month_of(day)
    sums = {}
    for span in (week, month):
        within = [each for each in counted if span.first <= each.date <= span.last]
        sums[span.period] = Sums(
            span.total(each.points for each in within), len(within), sum(each.won for each in within)
        )
    # All time is the sum of the weeks, so it changes by as much as this week has.
    parts = zip(before.get(ALL_TIME, Sums()), sums[week.period], before.get(week.period, Sums()), strict=True)
    sums[ALL_TIME] = Sums(*(all_time + new_week - old_week for all_time, new_week, old_week in parts))
    return sums
