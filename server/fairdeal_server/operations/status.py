"""An installation at a glance."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select, union

from fairdeal_server.db import backup_times, nodes, ranking, schema
from fairdeal_server.db.database import Database
from fairdeal_server.db.ranking import Category
from fairdeal_server.db.server_lock import running_servers
from fairdeal_server.db.tables import deals, evidence, games, players, results
from fairdeal_server.features.accounts import invitations
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.closing import OVERDUE_AFTER
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.games import set_aside


class Totals(NamedTuple):
    players: int
    bots: int
    banned: int
    games: int
    unfinished: int
    set_aside: int
    flagged: int  # and still on a board


class Status(NamedTuple):
    schema: str | None
    servers: int
    newest_day: Day | None
    on_the_boards: dict[str, int]  # the humans' results on the newest day, by variant
    prepared_until: str | None
    totals: Totals
    invitations: int
    last_backup_ms: int | None
    last_sent_ms: int | None
    troubles: list[str]


def read_status(database: Database, now: int) -> Status:
    servers = running_servers(database)
    with database.reading() as connection:
        day = days.latest(connection)
        sizes = ranking.sizes(connection, Category.HUMANS, [day.date]) if day else {}
        last_backup_ms = backup_times.newest(connection)
        stored = {
            "closing": _overdue(connection, now, is_running=servers > 0),
            "set_aside": set_aside.trouble(connection, now),
        }
        if not servers:
            stored["backup"] = backup_times.trouble(last_backup_ms, now)
        return Status(
            schema=schema.revision(connection),
            servers=servers,
            newest_day=day,
            on_the_boards={variant: sizes.get((variant, day.date), 0) for variant in day.dailies} if day else {},
            prepared_until=connection.scalar(select(func.max(deals.c.date))),
            totals=_totals(connection),
            invitations=len(invitations.usable(connection, now)),
            last_backup_ms=last_backup_ms,
            last_sent_ms=backup_times.last_sent(connection),
            troubles=[*filter(None, stored.values()), *(_troubles(connection, stored) if servers else [])],
        )


def _overdue(connection: Connection, now: int, *, is_running: bool) -> str | None:
    if not (late := days.due(connection, now - OVERDUE_AFTER)):
        return None
    advice = "The server's log says why not" if is_running else "That happens once the server runs"
    return f"{', '.join(late)} should have closed by now. {advice}"


def _troubles(connection: Connection, said_already: Collection[str]) -> list[str]:
    running = [node for node in nodes.every(connection) if not node.has_stopped]
    return [
        f"{message} ({node.name})" if len(running) > 1 else message
        for node in running
        for kind, message in node.troubles.items()
        if kind not in said_already
    ]


def _totals(connection: Connection) -> Totals:
    def count(table: Table, *conditions: ColumnElement[bool]) -> int:
        return connection.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()

    is_there = players.c.deleted.is_(None)
    flagged = union(*(select(table.c.game_id).where(table.c.flag.is_not(None)) for table in (results, evidence)))
    return Totals(
        players=count(players, is_there),
        bots=count(players, is_there, players.c.bot),
        banned=count(players, is_there, players.c.banned),
        games=count(games),
        unfinished=count(games, games.c.status.is_(None)),
        set_aside=set_aside.count(connection),
        flagged=count(results, results.c.game_id.in_(flagged), results.c.category != Category.UNLISTED.value),
    )
