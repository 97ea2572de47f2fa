"""Has a week and a month recounted when their rest days change, as they then count another number of days."""

from sqlalchemy import Connection, select

from fairdeal_server.db.tables import days
from fairdeal_server.features.leaderboards import recounts


def after_opening(connection: Connection, date: str) -> None:
    if _earlier_day_if_different(connection, date):
        recounts.begin(connection, date)


def before_withdrawal(connection: Connection, date: str) -> None:
    if earlier := _earlier_day_if_different(connection, date):
        recounts.ask_for(connection, earlier)


def _earlier_day_if_different(connection: Connection, date: str) -> str | None:
    """Returns the day before, if it opened with other rest days than this one."""
    query = select(days.c.date, days.c.rest_weekdays).where(days.c.date <= date).order_by(days.c.date.desc())
    this, *earlier = connection.execute(query.limit(2)).all()
    return next((day.date for day in earlier if day.rest_weekdays != this.rest_weekdays), None)
