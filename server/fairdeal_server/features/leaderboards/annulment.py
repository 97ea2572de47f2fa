"""The organiser's operation of annulling a day, and taking that back."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_date
from fairdeal_server.db import changes, tables
from fairdeal_server.db.ranking import League
from fairdeal_server.features.analysis import flags
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import standings, streak_checkpoints
from fairdeal_server.text import plain_choice

PLAYERS_AT_ONCE = 100

_DAYS_BACK = {"today": 0, "yesterday": 1}


class Recount(NamedTuple):
    """One part of bringing the seasons and the flags up to date. Running it twice does no harm."""

    variant: str
    date: str
    player_ids: Sequence[int]

    def run(self, connection: Connection) -> None:
        standings.recount(connection, *self)
        flags.weigh_day_again(connection, *self)
        changes.announce(connection, changes.board_subject(self.variant))


def set_annulled(connection: Connection, typed_date: str, annulled: bool) -> tuple[Day, list[Recount]]:
    """Gives the day as it was, and the recounts that remain.

    The caller runs each in a transaction of its own, so that moves get in between. Whoever finishes meanwhile is
    counted by the server, which sees the day as it is now.
    """
    day = _find(connection, typed_date)
    connection.execute(update(tables.days).where(tables.days.c.date == day.date).values(annulled=annulled))
    streak_checkpoints.forget_day(connection, day.date)
    changes.announce(connection, changes.DAYS, changes.BOARDS, changes.GAMES)
    return day, [part for variant in day.dailies for part in _recounts(connection, variant, day.date)]


def begin(connection: Connection, actor: Actor, typed_date: str, annulled: bool) -> tuple[Day, list[Recount]]:
    """`set_annulled` for an organiser, who calls `end` after the last recount. Until then the day is marked."""
    day, recounts = set_annulled(connection, typed_date, annulled)
    connection.execute(update(tables.days).where(tables.days.c.date == day.date).values(recounting=True))
    if day.annulled != annulled:
        record(connection, actor, "annulled a day" if annulled else "restored a day", day.date)
    return day, recounts


def end(connection: Connection, day: str) -> None:
    connection.execute(update(tables.days).where(tables.days.c.date == day).values(recounting=None))
    changes.announce(connection, changes.DAYS)


def annul_at_once(connection: Connection, day: str) -> None:
    for recount in set_annulled(connection, day, True)[1]:
        recount.run(connection)


def _recounts(connection: Connection, variant: str, day: str) -> list[Recount]:
    result = tables.results.c
    in_any_league = result.league.in_([league.value for league in League])  # the index begins with the league
    query = select(result.player_id).where(in_any_league, result.variant == variant, result.period == day)
    ids = sorted(connection.scalars(query))
    return [Recount(variant, day, ids[done : done + PLAYERS_AT_ONCE]) for done in range(0, len(ids), PLAYERS_AT_ONCE)]


def _find(connection: Connection, typed_date: str) -> Day:
    if not (latest := days.latest(connection)):
        raise Refusal(ErrorCode.NOT_FOUND, "No day has opened on this server yet")
    back = _DAYS_BACK.get(plain_choice(typed_date))
    wanted = read_date(typed_date) if back is None else str(date.fromisoformat(latest.date) - timedelta(days=back))
    if wanted > latest.date:
        raise Refusal(ErrorCode.NOT_FOUND, f"{wanted} hasn't opened yet. The newest day is {latest.date}")
    if not (day := days.find(connection, wanted)):
        message = f"This server had no daily on {wanted}. Such a day breaks no streak and gives no points"
        raise Refusal(ErrorCode.NOT_FOUND, message)
    return day
