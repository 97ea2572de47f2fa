"""Recounts the seasons around a day, a few players to a commit, so that moves get in between.

The day keeps the id of the last player who is done, so any node or command can go on after an interruption. Whoever
finishes a game meanwhile is counted by the day as it is now.
"""

from sqlalchemy import Connection, func, select, update

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db import changes
from fairdeal_server.db.tables import days, players
from fairdeal_server.features.analysis import flags
from fairdeal_server.features.leaderboards import season_days, standings

PLAYERS_AT_ONCE = 100

_IS_UNFINISHED = days.c.recounted_through.is_not(None)
_UNFINISHED = select(days.c.date, days.c.recounted_through).where(_IS_UNFINISHED).limit(1)


def is_recounting(connection: Connection) -> bool:
    return connection.execute(_UNFINISHED).first() is not None


def players_left(connection: Connection) -> int:
    left = select(func.count()).select_from(days).join(players, players.c.id > days.c.recounted_through)
    return connection.execute(left.where(_IS_UNFINISHED)).scalar_one()


def ask_for(connection: Connection, date: str) -> None:
    _set_progress(connection, date, 0)
    changes.announce(connection, changes.DAYS)


def begin(connection: Connection, date: str) -> None:
    """Begins the recount. The first players are done in this commit, which covers all of a small club."""
    _recount_after(connection, date, 0)
    changes.announce(connection, changes.DAYS)


def go_on(connection: Connection) -> None:
    if unfinished := connection.execute(_UNFINISHED).first():
        _recount_after(connection, *unfinished)


def _recount_after(connection: Connection, date: str, done_id: int) -> None:
    query = select(players.c.id).where(players.c.id > done_id).order_by(players.c.id).limit(PLAYERS_AT_ONCE)
    ids, around = connection.scalars(query).all(), season_days.around(connection, date)
    for variant in VARIANTS:
        standings.recount(connection, variant, date, ids, around)
        flags.weigh_day_again(connection, variant, date, ids)
    is_done = len(ids) < PLAYERS_AT_ONCE
    _set_progress(connection, date, None if is_done else ids[-1])
    changes.announce(connection, changes.BOARDS, *([changes.DAYS] if is_done else []))


def _set_progress(connection: Connection, date: str, player_id: int | None) -> None:
    connection.execute(update(days).where(days.c.date == date).values(recounted_through=player_id))


def after_opening(connection: Connection, date: str) -> None:
    """Recounts the week and the month if their rest days have changed, as they then count another number of days."""
    if _earlier_day_if_different(connection, date):
        begin(connection, date)


def before_withdrawal(connection: Connection, date: str) -> None:
    if earlier := _earlier_day_if_different(connection, date):
        ask_for(connection, earlier)


def _earlier_day_if_different(connection: Connection, date: str) -> str | None:
    """Returns the day before, if it opened with other rest days than this one."""
    query = select(days.c.date, days.c.rest_weekdays).where(days.c.date <= date).order_by(days.c.date.desc())
    this, *earlier = connection.execute(query.limit(2)).all()
    return next((day.date for day in earlier if day.rest_weekdays != this.rest_weekdays), None)
