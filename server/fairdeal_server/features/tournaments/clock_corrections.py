"""Moves the tournaments' times when a clock that was ahead is corrected."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, exists, select, update

from fairdeal_server.clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.tables import IS_ATTEMPT, games, tournaments
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.schedule import TIME_TO_ANSWER
from fairdeal_server.features.tournaments.stored import RUNNING, WAITING, Tournament
from fairdeal_server.scoring.tournaments import next_weekly


class WronglyTimed(NamedTuple):
    """The tournaments and challenges that a false time has started, ended or cancelled too early."""

    unseen: list[Tournament]  # nobody has seen a card of these, so they come back
    seen: list[Tournament]


def wrongly_timed(connection: Connection, set_back: SetBack) -> WronglyTimed:
    column, now = tournaments.c, set_back.now_ms
    started_early = (column.state == RUNNING) & (column.planned_ms > now) & ~column.is_challenge
    found = WronglyTimed([], [])
    for each in stored.where(
        connection, column.deleted.is_(None), column.created_ms <= now, started_early | (column.finished_ms > now)
    ):
        ends_ms = each.window_ms[1] if each.window_ms else each.created_ms + TIME_TO_ANSWER
        if ends_ms > now:
            played = connection.scalar(select(exists().where(games.c.deal_id.in_(stored.deal_ids(each)), IS_ATTEMPT)))
            (found.seen if played or each.cards_opened else found.unseen).append(each)
    return found


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """Corrects the stored times after a false clock.

    A tournament that started under it keeps the time that it has left. A planned start stays as it was typed.
    """
    column, by_ms = tournaments.c, set_back.by_ms
    for tournament in wrongly_timed(connection, set_back).unseen:
        _bring_back(connection, tournament, set_back.now_ms)
    for tournament in stored.where(connection, column.state == RUNNING, column.starts_ms > set_back.stamps_after_ms):
        stored.change(connection, tournament, starts_ms=column.starts_ms - by_ms, ends_ms=column.ends_ms - by_ms)
        attempts = update(games).where(games.c.deal_id.in_(stored.deal_ids(tournament)), IS_ATTEMPT)
        connection.execute(attempts.values(closes_ms=games.c.closes_ms - by_ms))
        # `verify` holds each start against the window. Those of games in play have been moved already.
        finished = attempts.where(games.c.status.is_not(None))
        connection.execute(finished.values(started_ms=games.c.started_ms - by_ms))
    _plan_weeks_again(connection, set_back)
    made_too_late = update(tournaments).where(column.created_ms > set_back.now_ms)
    connection.execute(made_too_late.where(column.is_challenge).values(planned_ms=column.planned_ms - by_ms))
    connection.execute(made_too_late.values(created_ms=column.created_ms - by_ms))
    changes.announce(connection, changes.GAMES)


def _bring_back(connection: Connection, tournament: Tournament, now: int) -> None:
    not_over = {"cancelled": False, "why_cancelled": None, "finished_ms": None}
    if tournament.starts_ms and tournament.starts_ms <= now:
        stored.change(connection, tournament, state=RUNNING, **not_over)
    else:
        stored.change(connection, tournament, state=WAITING, starts_ms=None, ends_ms=None, **not_over)


def _plan_weeks_again(connection: Connection, set_back: SetBack) -> None:
    """Moves a series' next week, which the server planned under the false time, to the coming week."""
    column = tournaments.c
    is_false = column.weekly_zone.is_not(None) & (column.created_ms > set_back.now_ms)
    # A series that was made to start at once took its weekday and its hour from the false time.
    for first in stored.where(connection, is_false, column.planned_ms.is_(None)):
        series = update(tournaments).where(is_false, column.first_planned_ms == first.first_planned_ms)
        connection.execute(series.values(first_planned_ms=column.first_planned_ms - set_back.by_ms))
    for coming in stored.where(connection, is_false, column.state == WAITING, column.previous_id.is_not(None)):
        if coming.first_planned_ms and coming.weekly_zone and coming.previous_id:
            previous = stored.by_id(connection, coming.previous_id)
            after_ms = max(set_back.now_ms, previous.planned_ms or 0) if previous.state == WAITING else set_back.now_ms
            planned_ms = next_weekly(coming.first_planned_ms, ZoneInfo(coming.weekly_zone), after_ms)
            stored.change(connection, coming, planned_ms=planned_ms)
