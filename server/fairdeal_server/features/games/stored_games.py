"""Reading games: their infos and their logs."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select, text, update

from fairdeal_server.db import changes
from fairdeal_server.db.tables import club_members, dailies, games, moves, players, races, rooms
from fairdeal_server.play.game import ENDINGS, Undo
from fairdeal_server.play.record import GameInfo, Result
from fairdeal_server.rules.cards import read_cards


class StoredGame(NamedTuple):
    info: GameInfo
    entries: list[str]  # the moves, and then the ending if there is one
    times_ms: list[int]

    @property
    def ending(self) -> str | None:
        return self.entries[-1] if self.entries and self.entries[-1] in ENDINGS else None

    @property
    def log(self) -> list[str]:
        return self.entries[:-1] if self.ending else self.entries

    @property
    def log_times_ms(self) -> list[int]:
        return self.times_ms[:-1] if self.ending else self.times_ms


_INFOS = select(games, players.c.name, dailies.c.date, rooms.c.code).select_from(
    games.join(players).outerjoin(dailies).outerjoin(races).outerjoin(rooms)
)
_BY_IDS = _INFOS.where(games.c.id.in_(bindparam("ids", expanding=True)))
_LOGS = select(moves).where(moves.c.game_id.in_(bindparam("ids", expanding=True))).order_by(*moves.primary_key)
_ATTEMPTS = _INFOS.where(
    games.c.player_id == bindparam("player_id"),
    games.c.daily_id.in_(bindparam("daily_ids", expanding=True)),
    text("games.ranked"),  # SQLite uses a partial index only if its condition is spelled the same
)
_OVERDUE = select(games.c.id).where(games.c.status.is_(None), games.c.closes_ms <= bindparam("now")).limit(10)
_BEING_PLAYED = (
    select(games.c.id, players.c.name, func.count().over())
    .select_from(games.join(players))
    .where(games.c.status.is_(None), games.c.closes_ms == bindparam("closes_ms"))
    .where(games.c.daily_id == bindparam("daily_id"), players.c.bot == bindparam("bots"), ~players.c.banned)
    .order_by(games.c.id.desc())
    .limit(bindparam("most"))
)
_BEING_PLAYED_IN_CLUB = _BEING_PLAYED.where(
    games.c.player_id.in_(select(club_members.c.player_id).where(club_members.c.group_id == bindparam("club_id")))
)


def infos(connection: Connection, ids: Collection[int]) -> dict[int, GameInfo]:
    return {row.id: _info(row) for row in connection.execute(_BY_IDS, {"ids": list(ids)})}


def load(connection: Connection, ids: Collection[int]) -> dict[int, StoredGame]:
    found = {game_id: StoredGame(info, [], []) for game_id, info in infos(connection, ids).items()}
    for game_id, _, entry, at_ms in connection.execute(_LOGS, {"ids": list(ids)}).all():
        found[game_id].entries.append(entry)
        found[game_id].times_ms.append(at_ms)
    return found


def attempts(connection: Connection, player_id: int, daily_ids: Sequence[int]) -> list[GameInfo]:
    """The player's ranked games on these dailies."""
    return [_info(row) for row in connection.execute(_ATTEMPTS, {"player_id": player_id, "daily_ids": daily_ids})]


def in_race(connection: Connection, race_id: int) -> list[GameInfo]:
    return [_info(row) for row in connection.execute(_INFOS.where(games.c.race_id == race_id).order_by(games.c.id))]


def of_player(connection: Connection, player_id: int, limit: int, offset: int) -> list[GameInfo]:
    """Unfinished games first, and then the newest."""
    query = _INFOS.where(games.c.player_id == player_id).order_by(games.c.status.is_not(None), games.c.id.desc())
    return [_info(row) for row in connection.execute(query.limit(limit).offset(offset))]


def oldest_ids(connection: Connection, player_id: int, limit: int, offset: int) -> Sequence[int]:
    query = select(games.c.id).where(games.c.player_id == player_id).order_by(games.c.id)
    return connection.scalars(query.limit(limit).offset(offset)).all()


def count_of_player(connection: Connection, player_id: int) -> int:
    return connection.execute(select(func.count()).where(games.c.player_id == player_id)).scalar_one()


def overdue(connection: Connection, now: int) -> Sequence[int]:
    """A few of the games whose time has run out."""
    return connection.scalars(_OVERDUE, {"now": now}).all()


def being_played(
    connection: Connection, daily_id: int, closes_ms: int, *, bots: bool, club_id: int | None, most: int
) -> tuple[int, list[tuple[int, str]]]:
    """How many ranked games on a daily are unfinished, and the id and player of the newest."""
    where = {"daily_id": daily_id, "closes_ms": closes_ms, "bots": bots, "club_id": club_id, "most": most}
    rows = connection.execute(_BEING_PLAYED_IN_CLUB if club_id else _BEING_PLAYED, where).all()
    return rows[0][2] if rows else 0, [(game_id, name) for game_id, name, _ in rows]


def mark_assisted(connection: Connection, info: GameInfo) -> None:
    connection.execute(update(games).where(games.c.id == info.id).values(assisted=True))
    changes.announce(connection, changes.player_subject(info.player_id), changes.game_subject(info.id))


def _info(row: Row[*tuple[Any, ...]]) -> GameInfo:
    return GameInfo(
        id=row.id,
        player_id=row.player_id,
        name=row.name,
        variant=row.variant,
        cards=read_cards(row.cards),
        undo=Undo(row.undo),
        ranked=row.ranked,
        assisted=row.assisted,
        par=row.par,
        daily_id=row.daily_id,
        date=row.date,
        number=row.number,
        race_id=row.race_id,
        room=row.code,
        started_ms=row.started_ms,
        closes_ms=row.closes_ms,
        result=Result(row.status, row.moves, row.home, row.time_ms) if row.status else None,
    )
