"""The days and tournaments that a restore robs of results, whose players have seen the cards or lost their points."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.tables import deals, games, tournaments, withdrawn_deals
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import annulment
from fairdeal_server.features.tournaments import schedule
from fairdeal_server.features.tournaments import stored as stored_tournaments
from fairdeal_server.play.record import TOURNAMENT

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
        if not day and later.opens_ms > actor.now:  # a wrong clock had opened it
            _withdraw_deals(connection, later)
            continue
        is_open = not day.closed if day else later.closes_ms > actor.now
        if not is_open or (day and day.annulled):
            continue
        if _has_all(_attempts_since(connection, later.date).get(later.date, set()), attempts):
            continue
        if day or _open_as_before(connection, hooks, later):
            annulled.append(annulment.set_annulled(connection, actor, hooks, later.date, annulled=True))
    return annulled


def read_tournament_attempts(connection: Connection) -> dict[str, set[Attempt]]:
    """Returns the attempts of every tournament, by its code."""
    query = select(deals.c.code, games.c.id, games.c.player_id, games.c.status.is_not(None))
    query = query.join_from(games, deals)
    by_code: dict[str, set[Attempt]] = {}
    for code, *attempt in connection.execute(query.where(games.c.contest == TOURNAMENT)):
        by_code.setdefault(code, set()).add(Attempt(*attempt))
    return by_code


def cancel_tournaments(connection: Connection, replaced: dict[str, set[Attempt]], now: int) -> list[str]:
    """Cancels each tournament or challenge that isn't over and lacks an attempt. Returns their names."""
    kept, cancelled = read_tournament_attempts(connection), []
    for tournament in stored_tournaments.where(connection, tournaments.c.state != stored_tournaments.FINISHED):
        if not _has_all(kept.get(tournament.code, set()), replaced.get(tournament.code, set())):
            schedule.cancel_for_lost_results(connection, tournament, now)
            cancelled.append(tournament.name)
    return cancelled


def _has_all(kept: set[Attempt], later: set[Attempt]) -> bool:
    return later <= kept | {attempt._replace(is_finished=False) for attempt in kept}


def _withdraw_deals(connection: Connection, day: Day) -> None:
    """Withdraws a day's deals. Their cards have been seen, so the date gets new ones."""
    connection.execute(delete(deals).where(deals.c.date == day.date))
    for daily in day.dailies.values():
        for commitment in (*day.withdrawn.get(daily.variant, ()), daily.commitment):
            withdrawn = {"date": day.date, "variant": daily.variant, "commitment": commitment}
            connection.execute(insert_if_new(connection, withdrawn_deals), withdrawn)


def _open_as_before(connection: Connection, hooks: Hooks, day: Day) -> bool:
    """Opens a day that the backup is too old for, with the deals that it had. False if a later day is open."""
    if not days.open_day(connection, day._replace(closed=False, annulled=False), day.dailies):
        return False
    connection.execute(delete(deals).where(deals.c.date == day.date))
    for daily in day.dailies.values():
        days.add_daily(connection, daily)
    hooks.day_opened.run(connection, day.date)
    return True


def _attempts_since(connection: Connection, first_date: str) -> dict[str, set[Attempt]]:
    query = (
        select(deals.c.date, games.c.id, games.c.player_id, games.c.status.is_not(None))
        .join_from(games, deals)
        .where(games.c.ranked, deals.c.date >= first_date)
    )
    by_date: dict[str, set[Attempt]] = {}
    for date, *attempt in connection.execute(query):
        by_date.setdefault(date, set()).add(Attempt(*attempt))
    return by_date
