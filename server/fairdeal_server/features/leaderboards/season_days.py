"""What the seasons need to know of a stretch of days: which give points, and how many a week or a month counts."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from fairdeal_server.db.tables import days, holidays
from fairdeal_server.scoring import rest_days
from fairdeal_server.scoring.seasons import FIRST_SCORING, Span, dates_from, month_of, week_of

_DAYS = select(days.c.date, days.c.rest_weekdays, days.c.annulled, days.c.scoring).where(
    days.c.date.between(bindparam("first"), bindparam("last"))
)
_HOLIDAYS = select(holidays.c.date).where(holidays.c.date.between(bindparam("first"), bindparam("last")))


class SeasonDays(NamedTuple):
    rest_weekdays: dict[str, list[str]]  # what each day opened with, by date
    holidays: set[str]  # also those that are still to come
    annulled: set[str]
    by_first_scoring: set[str]

    def is_rest_day(self, date: str) -> bool:
        return date in self.holidays or rest_days.is_rest_day(date, self.rest_weekdays.get(date, ()))

    def gives_points(self, date: str) -> bool:
        return date not in self.annulled and not self.is_rest_day(date)

    def counting(self, span: Span) -> Span:
        """Returns a week or a month with the number of days that it counts on this server."""
        dates = dates_from(span.first, span.last)
        return span.counting(
            rest_days=rest_days.count_among(dates, self.rest_weekdays, self.holidays),
            by_first_scoring=not self.by_first_scoring.isdisjoint(dates),
        )


def between(connection: Connection, first: str = "0", last: str = "9") -> SeasonDays:
    """Returns all of the server's days, unless bounds are given."""
    bounds = {"first": first, "last": last}
    found = connection.execute(_DAYS, bounds).all()
    return SeasonDays(
        rest_weekdays={day.date: day.rest_weekdays.split() for day in found},
        holidays=set(connection.scalars(_HOLIDAYS, bounds)),
        annulled={day.date for day in found if day.annulled},
        by_first_scoring={day.date for day in found if day.scoring == FIRST_SCORING},
    )


def around(connection: Connection, date: str) -> SeasonDays:
    """Returns the days of the date's week and of its month."""
    return between(connection, *bounds_around(date))


def bounds_around(date: str) -> tuple[str, str]:
    week, month = week_of(date), month_of(date)
    return min(week.first, month.first), max(week.last, month.last)
