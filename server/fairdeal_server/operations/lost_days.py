"""Annuls the days that a restore has robbed of results, as their players have seen the cards or lost their points."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db.tables import dailies, games
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import annulment

DAYS_COMPARED = 400


class Attempt(NamedTuple):
    game_id: int
    player_id: int
    is_finished: bool


class RecentDay(NamedTuple):
    day: Day
    attempts: set[Attempt]


def read_recent(connection: Connection) -> list[RecentDay]:
    """Reads the newest days of the database that is to be replaced, oldest first."""
    newest = days.newest_first(connection, DAYS_COMPARED, 0)
    attempts = _attempts_since(connection, newest[-1].date) if newest else {}
    return [RecentDay(day, attempts.get(day.date, set())) for day in reversed(newest)]


def annul(connection: Connection, hooks: Hooks, actor: Actor, replaced: Sequence[RecentDay]) -> list[str]:
    """Annuls each day that lacks an attempt and is open, in the backup or by the clock. Returns their dates.

    A day that both began and closed after the backup is simply missing, which gives no points and breaks no streak.
    """
    annulled = []
    for later, attempts in replaced:
        day = days.find(connection, later.date)
        is_open = not day.closed if day else later.closes_ms > actor.now
        if not is_open or (day and day.annulled):
            continue
        kept = _attempts_since(connection, later.date).get(later.date, set())
        finished_or_not = kept | {attempt._replace(is_finished=False) for attempt in kept}
        if attempts <= finished_or_not:
            continue
        if day or _open_as_before(connection, hooks, later):
            annulled.append(annulment.set_annulled(connection, actor, later.date, True))
    return annulled


def _open_as_before(connection: Connection, hooks: Hooks, day: Day) -> bool:
    """Opens a day that the backup is too old for, with the deals that it had. False if a later day is open."""
    if not days.open_day(connection, day._replace(closed=False, annulled=False), day.dailies):
        return False
    connection.execute(delete(dailies).where(dailies.c.date == day.date))
    for daily in day.dailies.values():
        days.add_daily(connection, daily)
    hooks.day_opened.run(connection, day.date)
    return True


def _attempts_since(connection: Connection, first_date: str) -> dict[str, set[Attempt]]:
    query = (
        select(dailies.c.date, games.c.id, games.c.player_id, games.c.status.is_not(None))
        .join_from(games, dailies)
        .where(games.c.ranked, dailies.c.date >= first_date)
    )
    by_date: dict[str, set[Attempt]] = {}
    for date, *attempt in connection.execute(query):
        by_date.setdefault(date, set()).add(Attempt(*attempt))
    return by_date
