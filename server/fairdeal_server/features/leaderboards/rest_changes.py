"""Recounts a week and a month in which the rest days have changed, as they then count another number of days.

The day that calls for it keeps the id of the last player who is done, so any node can go on after a restart.
"""

from sqlalchemy import Connection, select, update

from fairdeal_server.core.context import Context
from fairdeal_server.db import changes
from fairdeal_server.db.tables import days, players
from fairdeal_server.features.leaderboards import season_days, standings
from fairdeal_server.rules.variants import VARIANTS

PLAYERS_AT_ONCE = 100

_UNFINISHED = select(days.c.date, days.c.recounted_through).where(days.c.recounted_through.is_not(None)).limit(1)


class RestChanges:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._wakings, self._wakings_seen = 1, 0

    def wake(self) -> None:
        self._wakings += 1

    async def finish_recounts(self) -> None:
        if (wakings := self._wakings) > self._wakings_seen:
            while await self._store.read(is_recounting):
                await self._store.write(_recount_some)
            self._wakings_seen = wakings


def is_recounting(connection: Connection) -> bool:
    return connection.execute(_UNFINISHED).first() is not None


def after_opening(connection: Connection, date: str) -> None:
    """The first players are recounted as the day opens, which is all of a small club."""
    if _earlier_day_if_different(connection, date):
        _set_progress(connection, date, 0)
        _recount_some(connection)


def before_withdrawal(connection: Connection, date: str) -> None:
    if earlier := _earlier_day_if_different(connection, date):
        _set_progress(connection, earlier, 0)


def _earlier_day_if_different(connection: Connection, date: str) -> str | None:
    """The day before, if it opened with other rest days than this one."""
    query = select(days.c.date, days.c.rest_weekdays).where(days.c.date <= date).order_by(days.c.date.desc())
    this, *earlier = connection.execute(query.limit(2)).all()
    return next((day.date for day in earlier if day.rest_weekdays != this.rest_weekdays), None)


def _recount_some(connection: Connection) -> None:
    if not (unfinished := connection.execute(_UNFINISHED).first()):
        return
    date, done_id = unfinished
    query = select(players.c.id).where(players.c.id > done_id).order_by(players.c.id).limit(PLAYERS_AT_ONCE)
    ids, around = connection.scalars(query).all(), season_days.around(connection, date)
    for variant in VARIANTS:
        standings.recount(connection, variant, date, ids, around)
    _set_progress(connection, date, ids[-1] if len(ids) == PLAYERS_AT_ONCE else None)
    changes.announce(connection, changes.BOARDS)


def _set_progress(connection: Connection, date: str, player_id: int | None) -> None:
    connection.execute(update(days).where(days.c.date == date).values(recounted_through=player_id))
