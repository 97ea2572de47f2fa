"""Weeks, months, years and all time, and what a player's days add up to in each."""

from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from fairdeal_protocol.requests import Period

ALL_TIME = "all"
# A week or a month keeps the rule that it began under. The first counted all but a player's worst days.
FIRST_SCORING = 1
_DAYS_DROPPED_BY_FIRST_SCORING = {"week": 1, "month": 4}


class Span(NamedTuple):
    """A week, a month or a year."""

    kind: Period
    first: str
    last: str
    counted_days: int | None = None  # None for a year, which adds up its weeks

    @property
    def period(self) -> str:
        """Its name among the stored tables."""
        return f"{self.kind} {self.first}"

    def total(self, daily_points: Iterable[int]) -> int:
        return sum(sorted(daily_points, reverse=True)[: self.counted_days])

    def counting(self, *, rest_days: int = 0, by_first_scoring: bool = False) -> "Span":
        """Returns the week or month with the number of a player's best days that count: just over half."""
        playing_days = len(dates_from(self.first, self.last)) - rest_days
        if by_first_scoring:
            return self._replace(counted_days=max(1, playing_days - _DAYS_DROPPED_BY_FIRST_SCORING[self.kind]))
        return self._replace(counted_days=playing_days // 2 + 1)


@lru_cache(maxsize=1024)
def week_of(day: str) -> Span:
    monday = days_after(day, -date.fromisoformat(day).weekday())
    return Span("week", monday, days_after(monday, 6)).counting()


@lru_cache(maxsize=1024)
def month_of(day: str) -> Span:
    first = date.fromisoformat(day).replace(day=1)
    last = first.replace(day=monthrange(first.year, first.month)[1])
    return Span("month", str(first), str(last)).counting()


@lru_cache(maxsize=1024)
def year_of(day: str) -> Span:
    """Returns the ISO year, which is made of whole weeks."""
    year = date.fromisoformat(day).isocalendar().year
    next_first = date.fromisocalendar(year + 1, 1, 1)
    return Span("year", str(date.fromisocalendar(year, 1, 1)), days_after(str(next_first), -1))


def spans_of(day: str) -> tuple[Span, Span, Span]:
    return week_of(day), month_of(day), year_of(day)


def weeks_from(first: str, last: str) -> list[Span]:
    """Returns the weeks that hold these two days, and those between."""
    return [week_of(monday) for monday in dates_from(week_of(first).first, last)[::7]]


class CountedDay(NamedTuple):
    date: str
    points: int
    won: bool


class Sums(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0

    def with_part_changed(self, old: "Sums", new: "Sums") -> "Sums":
        """Returns these sums after one of their parts has changed.

        A year and all time are sums of weeks, and overall a sum of games.
        """
        return Sums(*(whole - was + now for whole, was, now in zip(self, old, new, strict=True)))


def sums_around(week: Span, month: Span, counted: Sequence[CountedDay], before: Mapping[str, Sums]) -> dict[str, Sums]:
    """Returns a player's week, month, year and all time, by period, once one of their results has changed.

    `counted` has at least their days in that week and month, and `before` what those periods held until now.
    """
    sums = {}
    for span in (week, month):
        within = [each for each in counted if span.first <= each.date <= span.last]
        sums[span.period] = Sums(
            span.total(each.points for each in within), len(within), sum(each.won for each in within)
        )
    for period in (year_of(week.first).period, ALL_TIME):
        sums[period] = before.get(period, Sums()).with_part_changed(before.get(week.period, Sums()), sums[week.period])
    return sums


def running_totals(spans: Sequence[Span], points: Mapping[str, int], dates: Sequence[str]) -> list[int]:
    """Returns what a player's points in one game, by date, came to at the end of each date. The spans add up."""
    so_far: dict[Span, list[int]] = {span: [] for span in spans}
    totals = [0]
    for day in dates:
        gain = 0
        if day in points:
            span = next(span for span in spans if span.first <= day <= span.last)
            before = span.total(so_far[span])
            so_far[span].append(points[day])
            gain = span.total(so_far[span]) - before
        totals.append(totals[-1] + gain)
    return totals[1:]


def days_after(day: str, days: int) -> str:
    return str(date.fromisoformat(day) + timedelta(days=days))


def dates_from(first: str, last: str) -> list[str]:
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    return [str(date.fromordinal(number)) for number in range(start, end + 1)]
