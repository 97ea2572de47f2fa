"""Adding to a game's log, and with its last entry the result."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, update

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.database import Conflict
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import games
from fairdeal_server.db.writer import BulkWrite
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.game import Ending, Game
from fairdeal_server.play.record import FinishedGame, GameInfo, LiveGame, Result
from fairdeal_server.play.seals import next_seal, packed, packed_progress, seal_of_deal


class LogEntry(Struct, frozen=True, gc=False):
    info: GameInfo
    version: int
    text: str
    at_ms: int
    seal: int
    progress: int
    seal_before: int


class LastEntry(NamedTuple):
    entry: LogEntry
    result: Result


_FINISH = update(games).where(games.c.id == bindparam("game_id"), games.c.contest == bindparam("its_contest"))


def entry_between(before: LiveGame, after: LiveGame, text: str) -> LogEntry:
    return LogEntry(
        info=after.info,
        version=before.game.version,
        text=text,
        at_ms=after.last_entry_ms,
        seal=after.seal,
        progress=packed_progress(after.game),
        seal_before=before.seal,
    )


def subjects(info: GameInfo) -> tuple[str, ...]:
    """Returns what a move in this game changes for onlookers."""
    always = changes.game_subject(info.id), changes.own_games_subject(info.player_id)
    return (*always, changes.room_subject(info.room)) if info.room else always


def _append(connection: Connection, entries: Sequence[LogEntry]) -> list[None]:
    rows = list(map(_row, entries))
    if _insert(connection, rows, _IF_IT_FOLLOWS) != len(rows):
        raise Conflict("The stored game isn't the one that the move was made on")
    return [None] * len(entries)


def append_to_one_game(connection: Connection, entries: Sequence[LogEntry]) -> None:
    """Adds entries that follow one another. If the first follows the stored log, then so do the rest."""
    _append(connection, entries[:1])
    if rest := list(map(_row, entries[1:])):
        _insert(connection, rest, _ALWAYS)


def add_inherited(connection: Connection, info: GameInfo, game: Game) -> None:
    """Gives a new game the log that led to this one, played in no time."""
    rows, seal, progress = [], seal_of_deal(info), packed_progress(game)
    for version, text in enumerate(game.log):
        seal = next_seal(seal, text)
        rows.append((info.id, version, text, 0, seal, progress if version + 1 == game.version else None, 0, 0, 0))
    if rows:
        _insert(connection, rows, _ALWAYS)


def _insert(connection: Connection, rows: Sequence[tuple[object, ...]], condition: str) -> int:
    """Inserts the rows with few statements, and returns how many went in.

    A driver gives up the interpreter's lock for each statement, and must wait to regain it.
    """
    if connection.dialect.name != "sqlite":
        columns = tuple(map(list, zip(*rows, strict=True)))
        return connection.exec_driver_sql(_POSTGRES_INSERT + condition, columns).rowcount
    added = 0
    for chunk in chunks(rows):
        # Preparing a statement costs more than running it, so they come in few sizes, and empty rows fill them up.
        spare = -len(chunk) % _ROWS_A_STEP if len(chunk) > _ROWS_A_STEP else 0
        values = (*chain.from_iterable(chunk), *[None] * (spare * len(_TYPES)))
        added += connection.exec_driver_sql(_sqlite_insert(len(chunk) + spare, condition), values).rowcount
    return added


def _row(new: LogEntry) -> tuple[int, int, str, int, int, int, int, int, int]:
    """Returns the values that `_GIVEN` names."""
    stored = (new.info.id, new.version, new.text, new.at_ms, new.seal, new.progress)
    return (*stored, new.seal_before, new.info.player_id, new.info.started_ms)


_ROWS_A_STEP = 8
_STORED = "game_id, version, entry, at_ms, seal, progress"
_GIVEN = f"{_STORED}, seal_before, player_id, started_ms"
_TYPES = ("bigint", "integer", "text", "bigint", "integer", "integer", "integer", "bigint", "bigint")
# A database that has lost its newest commits is behind the cache. The entry before may be gone, or be another that
# was played since, and the game's id may belong to a new game.
_IF_IT_FOLLOWS = """
WHERE (SELECT games.player_id = given.player_id AND games.started_ms = given.started_ms AND games.status IS NULL
       FROM games WHERE games.id = given.game_id)
  AND (given.version = 0
       OR (SELECT moves.seal = given.seal_before
           FROM moves WHERE moves.game_id = given.game_id AND moves.version = given.version - 1))
"""
_ALWAYS = " WHERE game_id IS NOT NULL"  # which leaves out the empty rows that fill up a statement
_ARRAYS = ", ".join(f"%s::{kind}[]" for kind in _TYPES)
_POSTGRES_INSERT = f"INSERT INTO moves ({_STORED}) SELECT {_STORED} FROM unnest({_ARRAYS}) AS given ({_GIVEN})"


@lru_cache(maxsize=128)
def _sqlite_insert(rows: int, condition: str) -> str:
    values = ",".join([f"({','.join('?' * len(_TYPES))})"] * rows)
    given = f"WITH given ({_GIVEN}) AS (VALUES {values})"
    return f"INSERT INTO moves ({_STORED}) {given} SELECT {_STORED} FROM given {condition}"


def ending_of(stored: StoredGame, so_far: Result, ending: Ending, now: int) -> LastEntry:
    """Returns the entry that ends a game as lost where it stands. It takes the whole log, and no replay."""
    info, seal = stored.info, stored.seals[-1] if stored.entries else seal_of_deal(stored.info)
    lost = so_far._replace(status="lost", time_ms=info.elapsed_ms(so_far.time_ms, now))
    entry = LogEntry(
        info=info,
        version=len(stored.entries),
        text=ending.value,
        at_ms=lost.time_ms,
        seal=next_seal(seal, ending.value),
        progress=packed(lost),
        seal_before=seal,
    )
    return LastEntry(entry, lost)


def add_last(connection: Connection, endings: Sequence[LastEntry]) -> None:
    """Stores the games' last entries and their results. Their contests are still to be told."""
    _append(connection, [entry for entry, _ in endings])
    rows = [
        {"game_id": entry.info.id, "its_contest": entry.info.contest} | result._asdict() for entry, result in endings
    ]
    if connection.execute(_FINISH, rows).rowcount != len(rows):
        raise Conflict("The game was withdrawn since it was read")


def _finish(hooks: Hooks, connection: Connection, endings: Sequence[LastEntry]) -> list[None]:
    add_last(connection, endings)
    counting = (entry.info for entry, _ in endings if not entry.info.is_practice)
    changes.announce(connection, *(changes.own_games_subject(info.player_id) for info in counting))
    by_contest = defaultdict(list)
    for entry, result in endings:
        by_contest[entry.info.contest].append(FinishedGame(entry.info, result, entry.version + 1))
    for contest, finished in by_contest.items():
        hooks.games_finished[contest].run(connection, finished)
    return [None] * len(endings)


def finishing(hooks: Hooks) -> BulkWrite[LastEntry, None]:
    return BulkWrite(partial(_finish, hooks), order="entry.info.id")


APPEND = BulkWrite(_append, order="info.id")
