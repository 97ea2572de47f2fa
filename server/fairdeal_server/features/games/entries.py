"""Adding to a game's log, and with its last entry the result."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, update

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.database import Conflict
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import games
from fairdeal_server.db.writer import Bulk
from fairdeal_server.play.record import FinishedGame, GameInfo, Result


class Entry(Struct, frozen=True, gc=False):
    info: GameInfo
    version: int
    text: str
    at_ms: int


class LastEntry(NamedTuple):
    entry: Entry
    result: Result


_FINISH = update(games).where(
    games.c.id == bindparam("game_id"),
    games.c.contest == bindparam("its_contest"),
    games.c.started_ms == bindparam("its_start"),
)


def subjects(info: GameInfo) -> tuple[str, ...]:
    """What a move in this game changes for onlookers."""
    game = changes.game_subject(info.id)
    return (game, changes.room_subject(info.room)) if info.room else (game,)


def _append(connection: Connection, entries: Sequence[Entry]) -> list[None]:
    is_sqlite = connection.dialect.name == "sqlite"
    # Sorted, so that two nodes with the same keys in their batches can't deadlock.
    rows = sorted([(entry.info.id, entry.version, entry.text, entry.at_ms) for entry in entries])
    # One statement for many rows: a driver gives up the interpreter's lock for each, and must wait to regain it.
    if is_sqlite:
        for chunk in chunks(rows):
            connection.exec_driver_sql(_sqlite_insert(len(chunk)), tuple([value for row in chunk for value in row]))
    else:
        connection.exec_driver_sql(
            _POSTGRES_INSERT, tuple(",".join(map(str, each)) for each in zip(*rows, strict=True))
        )
        changes.hint(connection, *(subject for entry in entries for subject in subjects(entry.info)))
    return [None] * len(entries)


_INSERT = "INSERT INTO moves (game_id, version, entry, at_ms)"
_POSTGRES_INSERT = (
    f"{_INSERT} SELECT * FROM unnest(string_to_array(%s, ',')::bigint[], string_to_array(%s, ',')::integer[],"
    " string_to_array(%s, ','), string_to_array(%s, ',')::bigint[])"
)


@cache
def _sqlite_insert(rows: int) -> str:
    return f"{_INSERT} VALUES {','.join(['(?,?,?,?)'] * rows)}"


def _finish(hooks: Hooks, connection: Connection, endings: Sequence[LastEntry]) -> list[None]:
    _append(connection, [entry for entry, _ in endings])
    rows = [
        {"game_id": entry.info.id, "its_contest": entry.info.contest, "its_start": entry.info.started_ms}
        | result._asdict()
        for entry, result in endings
    ]
    if connection.execute(_FINISH, rows).rowcount != len(rows):
        raise Conflict("The game was withdrawn, or its clock set back, since it was read")
    by_contest = defaultdict(list)
    for entry, result in endings:
        by_contest[entry.info.contest].append(FinishedGame(entry.info, result, entry.version + 1))
    for contest, finished in by_contest.items():
        hooks.games_finished[contest].run(connection, finished)
    return [None] * len(endings)


def finishing(hooks: Hooks) -> Bulk[LastEntry, None]:
    return Bulk(partial(_finish, hooks))


APPEND = Bulk(_append, alone=False)
