"""Takes back the days that a false time opened. Their cards have been seen, so they never become a daily again."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from fairdeal_server.clock import SetBack
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes, tables
from fairdeal_server.features.dailies import days
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.play.game import Undo
from fairdeal_server.play.record import PRACTICE


class FalseDays(NamedTuple):
    opened_early: list[str]
    closed_early: list[str]


def false_days(connection: Connection, set_back: SetBack) -> FalseDays:
    day = tables.days.c
    dates = select(day.date).order_by(day.date)
    is_early = day.opens_ms > set_back.days_after_ms
    was_cut_short = (day.closed_ms > set_back.now_ms) & (day.closed_ms - set_back.by_ms < day.closes_ms)
    return FalseDays(
        list(connection.scalars(dates.where(is_early))), list(connection.scalars(dates.where(~is_early, was_cut_short)))
    )


def withdraw_false_days(hooks: Hooks, connection: Connection, set_back: SetBack) -> None:
    """Withdraws the days that a false time opened. A real day that has closed stays closed, as its secrets are out."""
    found = false_days(connection, set_back)
    for date in found.closed_early:
        hooks.day_closed_early.run(connection, date)
    for date in found.opened_early:
        hooks.day_withdrawn.run(connection, date)
        day = days.find(connection, date)
        assert day
        _withdraw(connection, date, day.dailies.values())
    changes.announce(connection, changes.DAYS, changes.BOARDS, changes.GAMES)


def _withdraw(connection: Connection, date: str, dailies: Collection[Deal]) -> None:
    for daily in dailies:
        connection.execute(
            insert(tables.withdrawn_deals).values(commitment=daily.commitment, date=date, variant=daily.variant)
        )
    as_practice = {"contest": PRACTICE, "ranked": False, "undo": Undo.FREE.value}
    games = update(tables.games).where(tables.games.c.deal_id.in_([daily.id for daily in dailies]))
    # A finished game keeps its undo rule, by which its log may have ended.
    connection.execute(games.where(tables.games.c.status.is_(None)).values(undo=as_practice.pop("undo")))
    connection.execute(games.values(as_practice | {"deal_id": None, "voided": None, "closes_ms": None}))
    connection.execute(delete(tables.deals).where(tables.deals.c.date == date))
    connection.execute(delete(tables.days).where(tables.days.c.date == date))
