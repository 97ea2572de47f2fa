"""What the seasons need to know of a stretch of days: which give points, and how many a week or a month counts."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from fairdeal_server.db.tables import days
from fairdeal_server.scoring.rest_days import is_rest_day
from fairdeal_server.scoring.seasons import Span, month_of, week_of

_BETWEEN = select(days.c.date, days.c.rest_weekdays, days.c.annulled).where(
    days.c.date.between(bindparam("first"), bindparam("last"))
)


class SeasonDays(NamedTuple):
    rest_weekdays: dict[str, list[str]]  # what each day opened with, by date
    annulled: set[str]

    def is_rest_day(self, date: str) -> bool:
        return is_rest_day(date, self.rest_weekdays.get(date, ()))

    def gives_points(self, date: str) -> bool:
        return date not in self.annulled and not self.is_rest_day(date)

    def week(self, date: str) -> Span:
        return week_of(date).without_rest_days(self.rest_weekdays)

    def month(self, date: str) -> Span:
        return month_of(date).without_rest_days(self.rest_weekdays)


def between(connection: Connection, first: str = "0", last: str = "9") -> SeasonDays:
    """Returns all of the server's days, unless bounds are given."""
    found = connection.execute(_BETWEEN, {"first": first, "last": last}).all()
    rest_weekdays = {date: weekdays.split() for date, weekdays, _ in found}
    return SeasonDays(rest_weekdays, {date for date, _, annulled in found if annulled})


def around(connection: Connection, date: str) -> SeasonDays:
    """Returns the days of the date's week and of its month."""
    return between(connection, *bounds_around(date))


def bounds_around(date: str) -> tuple[str, str]:
    week, month = week_of(date), month_of(date)
    return min(week.first, month.first), max(week.last, month.last)
