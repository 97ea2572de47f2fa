"""Reading the games' logs. A damaged one is read as far as it can be, and says what is wrong with it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from fairdeal_server.db.tables import games, moves
from fairdeal_server.play.game import ENDINGS
from fairdeal_server.play.record import GameInfo, LiveGame, Result
from fairdeal_server.play.seals import next_seal, seal_of_deal, unpacked_progress

ENTRIES_A_READ = 2000


class StoredGame(NamedTuple):
    info: GameInfo
    entries: list[str]  # the moves, and then the ending if there is one
    times_ms: list[int]
    seals: Sequence[int] = ()  # worked out from the entries
    sealed_progress: Result | None = None  # as the last entry has it; None if only a replay can tell
    damage: str | None = None
    skipped: int = 0  # how many earlier entries weren't read, as the reader knew them

    @property
    def ending(self) -> str | None:
        return self.entries[-1] if self.entries and self.entries[-1] in ENDINGS else None

    @property
    def log(self) -> list[str]:
        return self.entries[:-1] if self.ending else self.entries

    @property
    def log_times_ms(self) -> list[int]:
        return self.times_ms[:-1] if self.ending else self.times_ms


class NewestEntry(NamedTuple):
    version: int
    progress: Result | None  # None if only a replay can tell


_ENTRIES = select(moves.c.version, moves.c.entry, moves.c.at_ms, moves.c.seal, moves.c.progress, moves.c.game_id)
_WHOLE = _ENTRIES.where(moves.c.game_id.in_(bindparam("ids", expanding=True))).order_by(*moves.primary_key)
_FROM = _ENTRIES.where(moves.c.game_id == bindparam("id"), moves.c.version >= bindparam("first")).order_by("version")
_of_game = moves.c.game_id == games.c.id
# A subquery for each column, as those are sure to be answered from the end of the index.
_NEWEST = select(
    games.c.id,
    select(func.max(moves.c.version)).where(_of_game).scalar_subquery(),
    *(
        select(column).where(_of_game).order_by(moves.c.version.desc()).limit(1).scalar_subquery()
        for column in (moves.c.progress, moves.c.at_ms)
    ),
).where(games.c.id.in_(bindparam("ids", expanding=True)))


def whole(connection: Connection, infos: Collection[GameInfo]) -> dict[int, StoredGame]:
    rows: dict[int, list[Row[*tuple[Any, ...]]]] = {info.id: [] for info in infos}
    for row in connection.execute(_WHOLE, {"ids": list(rows)}).all():
        rows[row[-1]].append(row)
    return {info.id: _read(info, rows[info.id], 0, seal_of_deal(info)) for info in infos}


def beyond(connection: Connection, info: GameInfo, known: LiveGame | None) -> StoredGame:
    """Returns only the entries that follow the known ones, if the log still begins with those.

    Otherwise all of them.
    """
    if known and known.is_dealt_as(info) and (count := known.game.entry_count):
        rows = connection.execute(_FROM, {"id": info.id, "first": count - 1}).all()
        if rows and rows[0].version == count - 1 and _is_last_of(rows[0], known):
            return _read(info, rows[1:], count, known.seal)
    return whole(connection, [info])[info.id]


def newest_entries(connection: Connection, ids: Collection[int]) -> dict[int, NewestEntry]:
    """Returns the newest entry of each of these games that has any."""
    return {
        game_id: NewestEntry(version if isinstance(version, int) else 0, _progress(progress, at_ms))
        for game_id, version, progress, at_ms in connection.execute(_NEWEST, {"ids": list(ids)}).all()
        if version is not None
    }


def in_batches(connection: Connection, ids: Sequence[int]) -> list[list[int]]:
    """Returns the games in order, as many at a time as one short read or write can take the logs of."""
    newest, room = newest_entries(connection, ids), 0
    batches: list[list[int]] = []
    for game_id in ids:
        size = newest[game_id].version + 1 if game_id in newest else 0
        if not batches or size > room:
            batches.append([])
            room = ENTRIES_A_READ
        batches[-1].append(game_id)
        room -= size
    return batches


def _is_last_of(row: Row[*tuple[Any, ...]], known: LiveGame) -> bool:
    return (row.seal, row.at_ms) == (known.seal, known.last_entry_ms)


def _progress(progress: object, at_ms: object) -> Result | None:
    return unpacked_progress(progress, at_ms) if isinstance(progress, int) and isinstance(at_ms, int) else None


def _read(info: GameInfo, rows: Sequence[Row[*tuple[Any, ...]]], first: int, seal: int) -> StoredGame:
    entries, times_ms, seals, damage = [], [], [], None
    for place, (version, entry, at_ms, stored_seal, _, _) in enumerate(rows, first):
        if version != place:
            damage = damage or f"its log has no entry {place}"
        # SQLite keeps a value of any type in any column.
        if not isinstance(entry, str) or not isinstance(at_ms, int):
            damage = damage or f"entry {place} of its log can't be read"
            entry, at_ms = str(entry), at_ms if isinstance(at_ms, int) else 0
        seal = next_seal(seal, entry)
        if stored_seal != seal:
            damage = damage or f"its cards or its log, up to entry {place}, have changed since they were written"
        entries.append(entry)
        times_ms.append(at_ms)
        seals.append(seal)
    progress = _progress(rows[-1].progress, rows[-1].at_ms) if rows else None
    return StoredGame(
        info=info,
        entries=entries,
        times_ms=times_ms,
        seals=seals,
        sealed_progress=progress,
        damage=damage,
        skipped=first,
    )
