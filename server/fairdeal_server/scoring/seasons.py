"""Weeks, months and all time, and what a player's days add up to in each."""

from calendar import monthrange
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from fairdeal_server.scoring.rest_days import is_rest_day


class Span(NamedTuple):
    """A week or a month."""

    period: str
    first: str
    last: str
    counted_days: int

    def total(self, daily_points: Iterable[int]) -> int:
        return sum(sorted(daily_points, reverse=True)[: self.counted_days])

    def without_rest_days(self, rest_weekdays: Mapping[str, Collection[str]]) -> "Span":
        """Returns the span with its rest days taken off the days that count.

        `rest_weekdays` has what each day opened with, by date.

        A day that hasn't opened, or never did, goes by the last that did, or else by the span's first. So the number of
        counted days stays the same all through the span, unless the setting changes. It is never less than one.
        """
        opened = {day: weekdays for day, weekdays in rest_weekdays.items() if self.first <= day <= self.last}
        if not any(opened.values()):
            return self
        in_force, resting = opened[min(opened)], 0
        for day in dates_from(self.first, self.last):
            in_force = opened.get(day, in_force)
            resting += is_rest_day(day, in_force)
        return self._replace(counted_days=max(1, self.counted_days - resting))


ALL_TIME = "all"


@lru_cache(maxsize=1024)
def week_of(day: str) -> Span:
    monday = date.fromisoformat(day) - timedelta(days=date.fromisoformat(day).weekday())
    return Span(f"week {monday}", str(monday), str(monday + timedelta(days=6)), 6)


@lru_cache(maxsize=1024)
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

    def with_part_changed(self, old: "Sums", new: "Sums") -> "Sums":
        """Returns these sums after one of their parts has changed.

        All time is a sum of weeks, and overall a sum of games.
        """
        return Sums(*(whole - was + now for whole, was, now in zip(self, old, new, strict=True)))


def sums_around(week: Span, month: Span, counted: Sequence[CountedDay], before: Mapping[str, Sums]) -> dict[str, Sums]:
    """Returns a player's week, month and all time, by period, once their result on a day of both has changed.

    `counted` has at least their days in that week and month, and `before` what those periods held until now.
    """
    sums = {}
    for span in (week, month):
        within = [each for each in counted if span.first <= each.date <= span.last]
        sums[span.period] = Sums(
            span.total(each.points for each in within), len(within), sum(each.won for each in within)
        )
    sums[ALL_TIME] = before.get(ALL_TIME, Sums()).with_part_changed(before.get(week.period, Sums()), sums[week.period])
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


def dates_from(first: str, last: str) -> list[str]:
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    return [str(date.fromordinal(number)) for number in range(start, end + 1)]
