"""Adding to a game's log, and with its last entry the result."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, update

from fairdeal_server.db import changes as events
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import games, races
from fairdeal_server.db.writer import Bulk
from fairdeal_server.features.leaderboards import results
from fairdeal_server.play.record import Header, Result


class Entry(Struct, frozen=True, gc=False):
    header: Header
    version: int
    text: str
    at_ms: int


class LastEntry(NamedTuple):
    entry: Entry
    result: Result


_FINISH = update(games).where(games.c.id == bindparam("game_id"))


def subjects(header: Header) -> tuple[str, ...]:
    """What a move in this game changes for onlookers."""
    game = events.game_subject(header.id)
    return (game, events.room_subject(header.room)) if header.room else (game,)


def _append(connection: Connection, entries: Sequence[Entry]) -> list[None]:
    is_sqlite = connection.dialect.name == "sqlite"
    # Sorted, so that two nodes with the same keys in their batches can't deadlock.
    rows = sorted([(entry.header.id, entry.version, entry.text, entry.at_ms) for entry in entries])
    # One statement for many rows: a driver gives up the interpreter's lock for each, and must wait to regain it.
    if is_sqlite:
        for chunk in chunks(rows):
            connection.exec_driver_sql(_sqlite_insert(len(chunk)), tuple([value for row in chunk for value in row]))
    else:
        connection.exec_driver_sql(
            _POSTGRES_INSERT, tuple(",".join(map(str, each)) for each in zip(*rows, strict=True))
        )
        events.hint(connection, *(subject for entry in entries for subject in subjects(entry.header)))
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
    connection.execute(_FINISH, [{"game_id": entry.header.id, **result._asdict()} for entry, result in endings])
    results.record(
        connection,
        [results.Finished(entry.header, result, entry.version + 1) for entry, result in endings if entry.header.ranked],
    )
    for entry, result in endings:
        if entry.header.race_id and result.status == "won":
            undecided = update(races).where(races.c.id == entry.header.race_id, races.c.winning_game.is_(None))
            connection.execute(undecided.values(winning_game=entry.header.id))
    return [None] * len(endings)


APPEND = Bulk(_append, alone=False)
FINISH = Bulk(_finish)
