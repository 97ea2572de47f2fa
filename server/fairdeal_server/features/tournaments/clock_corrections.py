"""Moves the tournaments' times when a clock that was ahead is corrected."""

from zoneinfo import ZoneInfo

from sqlalchemy import Connection, update

from fairdeal_server.core.server_clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.tables import games, tournaments
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.stored import RUNNING, WAITING
from fairdeal_server.scoring.tournaments import next_weekly


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """One that started under the false time keeps the time that it has left. A planned start stays as it was typed."""
    its, by_ms = tournaments.c, set_back.by_ms
    for tournament in stored.where(connection, its.state == RUNNING, its.starts_ms > set_back.stamps_after_ms):
        stored.change(connection, tournament, starts_ms=its.starts_ms - by_ms, ends_ms=its.ends_ms - by_ms)
        deal_ids = [deal.id for deal in stored.deals_of(connection, tournament.id)]
        attempts = update(games).where(games.c.tournament_deal_id.in_(deal_ids), games.c.ranked)
        connection.execute(attempts.values(closes_ms=games.c.closes_ms - by_ms))
        # `verify` holds each start against the window. Those of games in play have been moved already.
        finished = attempts.where(games.c.status.is_not(None))
        connection.execute(finished.values(started_ms=games.c.started_ms - by_ms))
    _plan_weeks_again(connection, set_back)
    made_too_late = update(tournaments).where(its.created_ms > set_back.now_ms)
    connection.execute(made_too_late.where(its.is_challenge).values(planned_ms=its.planned_ms - by_ms))
    connection.execute(made_too_late.values(created_ms=its.created_ms - by_ms))
    changes.announce(connection, changes.GAMES)


def _plan_weeks_again(connection: Connection, set_back: SetBack) -> None:
    """A next week's was planned by the server and not typed, so it moves to the coming week."""
    its = tournaments.c
    is_false = its.weekly_zone.is_not(None) & (its.created_ms > set_back.now_ms)
    # A series that was made to start at once took its weekday and its hour from the false time.
    for first in stored.where(connection, is_false, its.planned_ms.is_(None)):
        series = update(tournaments).where(is_false, its.first_planned_ms == first.first_planned_ms)
        connection.execute(series.values(first_planned_ms=its.first_planned_ms - set_back.by_ms))
    for coming in stored.where(connection, is_false, its.state == WAITING, its.previous_id.is_not(None)):
        if coming.first_planned_ms and coming.weekly_zone:
            planned_ms = next_weekly(coming.first_planned_ms, ZoneInfo(coming.weekly_zone), set_back.now_ms)
            stored.change(connection, coming, planned_ms=planned_ms)
