"""The organiser's operation of annulling a day, and taking that back."""

from datetime import date, timedelta

from sqlalchemy import Connection, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_date
from fairdeal_server.db import changes, tables
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import careers, recounts, streak_checkpoints
from fairdeal_server.text import plain_choice

_DAYS_BACK = {"today": 0, "yesterday": 1}


def set_annulled(connection: Connection, actor: Actor, hooks: Hooks, typed_date: str, annulled: bool) -> str:
    """Returns the date. Where there are many players, the seasons follow in later commits."""
    day = _find(connection, typed_date)
    _change(hooks, connection, day.date, annulled)
    if day.annulled != annulled:
        record(connection, actor, "annulled a day" if annulled else "restored a day", day.date)
    return day.date


def annul(hooks: Hooks, connection: Connection, day: str) -> None:
    _change(hooks, connection, day, annulled=True)


def _change(hooks: Hooks, connection: Connection, day: str, annulled: bool) -> None:
    connection.execute(update(tables.days).where(tables.days.c.date == day).values(annulled=annulled))
    connection.execute(update(tables.deals).where(tables.deals.c.date == day).values(annulled=annulled))
    streak_checkpoints.forget_day(connection, day)
    careers.forget_day(connection, day)
    recounts.begin(connection, day)
    hooks.day_annulled.run(connection, day)
    changes.announce(connection, changes.DAYS, changes.BOARDS, changes.GAMES)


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
