"""Annulling a day, and taking that back."""

import time
from collections.abc import Callable
from datetime import date, timedelta

from sqlalchemy import Connection

from fairdeal_server.core.office import Declined, Office
from fairdeal_server.core.user_input import read_date
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.leaderboards import moderation, standings

# A big day is recounted in many short transactions, so that the server's moves get in between.
PLAYERS_AT_ONCE = 100

_DAYS_BACK = {"today": 0, "yesterday": 1}


def set_annulled(office: Office, typed_date: str, annulled: bool, report: Callable[[str, int, int], None]) -> Day:
    """Gives the day as it was. Recounting twice does no harm, so running this again finishes an interrupted run."""
    with office.database.writing() as connection:
        day = _find(connection, typed_date)
        moderation.set_annulled(connection, day.date, annulled)
    for variant in day.dailies:
        # Whoever finishes after this is read is counted by the server, which sees the day as it is now.
        with office.database.reading() as connection:
            player_ids = moderation.players_with_results(connection, variant, day.date)
        for done in range(0, len(player_ids), PLAYERS_AT_ONCE):
            some = player_ids[done : done + PLAYERS_AT_ONCE]
            with office.database.writing() as connection:
                began = time.monotonic()
                standings.recount(connection, variant, day.date, some)
            report(f"Recounting {variant}", done + len(some), len(player_ids))
            # SQLite has no queue for its lock: a writer that waits only looks again now and then.
            time.sleep(time.monotonic() - began)
    return day


def _find(connection: Connection, typed_date: str) -> Day:
    latest = days.latest(connection)
    if not latest:
        raise Declined("No day has opened on this server yet")
    back = _DAYS_BACK.get(typed_date.strip().lower())
    wanted = read_date(typed_date) if back is None else str(date.fromisoformat(latest.date) - timedelta(days=back))
    if wanted > latest.date:
        raise Declined(f"{wanted} hasn't opened yet. The newest day is {latest.date}")
    if not (day := days.find(connection, wanted)):
        raise Declined(f"This server had no daily on {wanted}. Such a day breaks no streak and gives no points")
    return day
