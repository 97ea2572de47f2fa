"""Adding to a game's log, and with its last entry the result."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, update

from fairdeal_server.db import changes
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import games, races
from fairdeal_server.db.writer import Bulk
from fairdeal_server.features.leaderboards import results
from fairdeal_server.play.record import GameInfo, Result


class Entry(Struct, frozen=True, gc=False):
    info: GameInfo
    version: int
    text: str
    at_ms: int


class LastEntry(NamedTuple):
    entry: Entry
    result: Result


_FINISH = update(games).where(games.c.id == bindparam("game_id"))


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


def _finish(connection: Connection, endings: Sequence[LastEntry]) -> list[None]:
    _append(connection, [entry for entry, _ in endings])
    connection.execute(_FINISH, [{"game_id": entry.info.id, **result._asdict()} for entry, result in endings])
    results.record(
        connection,
        [results.Finished(entry.info, result, entry.version + 1) for entry, result in endings if entry.info.ranked],
    )
    for entry, result in endings:
        if entry.info.race_id and result.status == "won":
            undecided = update(races).where(races.c.id == entry.info.race_id, races.c.winning_game.is_(None))
            connection.execute(undecided.values(winning_game=entry.info.id))
    return [None] * len(endings)


APPEND = Bulk(_append, alone=False)
FINISH = Bulk(_finish)
