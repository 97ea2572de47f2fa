"""Reading games and their logs."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, func, select, update

from fairdeal_server.core.server_clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.tables import dailies, days, games, moves, players, races, results, rooms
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


INFOS = select(games, players.c.name, dailies.c.date, rooms.c.code, results.c.voided, days.c.annulled).select_from(
    games.join(players)
    .outerjoin(dailies)
    .outerjoin(races)
    .outerjoin(rooms)
    .outerjoin(results, results.c.game_id == games.c.id)
    .outerjoin(days, days.c.date == dailies.c.date)
)
_BY_IDS = INFOS.where(games.c.id.in_(bindparam("ids", expanding=True)))
_LOGS = select(*moves.c[:4]).where(moves.c.game_id.in_(bindparam("ids", expanding=True))).order_by(*moves.primary_key)
_OVERDUE = select(games.c.id).where(games.c.status.is_(None), games.c.closes_ms <= bindparam("now")).limit(10)


def select_infos(connection: Connection, query: Select[*tuple[Any, ...]], **parameters: object) -> list[GameInfo]:
    """`query` narrows `INFOS`."""
    return [_info(row) for row in connection.execute(query, parameters)]


def infos(connection: Connection, ids: Collection[int]) -> dict[int, GameInfo]:
    return {info.id: info for info in select_infos(connection, _BY_IDS, ids=list(ids))}


def load(connection: Connection, ids: Collection[int]) -> dict[int, StoredGame]:
    return with_logs(connection, infos(connection, ids).values())


def with_logs(connection: Connection, wanted: Collection[GameInfo]) -> dict[int, StoredGame]:
    found = {info.id: StoredGame(info, [], []) for info in wanted}
    for game_id, _, entry, at_ms in connection.execute(_LOGS, {"ids": list(found)}).all():
        found[game_id].entries.append(entry)
        found[game_id].times_ms.append(at_ms)
    return found


def of_player(connection: Connection, player_id: int, limit: int, offset: int) -> list[GameInfo]:
    """Unfinished games first, and then the newest."""
    query = INFOS.where(games.c.player_id == player_id).order_by(games.c.status.is_not(None), games.c.id.desc())
    return select_infos(connection, query.limit(limit).offset(offset))


def oldest_ids(connection: Connection, player_id: int, limit: int, offset: int) -> Sequence[int]:
    query = select(games.c.id).where(games.c.player_id == player_id).order_by(games.c.id)
    return connection.scalars(query.limit(limit).offset(offset)).all()


def count_of_player(connection: Connection, player_id: int) -> int:
    return connection.execute(select(func.count()).where(games.c.player_id == player_id)).scalar_one()


def overdue(connection: Connection, now: int) -> Sequence[int]:
    """A few of the games whose time has run out."""
    return connection.scalars(_OVERDUE, {"now": now}).all()


def mark_assisted(connection: Connection, info: GameInfo) -> None:
    connection.execute(update(games).where(games.c.id == info.id).values(assisted=True))
    changes.announce(connection, changes.player_subject(info.player_id), changes.game_subject(info.id))


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """The games in play keep the time that they have taken so far."""
    running = update(games).where(games.c.status.is_(None), games.c.started_ms > set_back.stamps_after_ms)
    connection.execute(running.values(started_ms=games.c.started_ms - set_back.by_ms))
    changes.announce(connection, changes.GAMES)


def _info(row: Row[*tuple[Any, ...]]) -> GameInfo:
    return GameInfo(
        id=row.id,
        player_id=row.player_id,
        name=row.name,
        contest=row.contest,
        deal_from=row.deal_from,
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
        room=row.code if row.contest == row.deal_from else None,  # practice on a race's deal is in no room
        started_ms=row.started_ms,
        closes_ms=row.closes_ms,
        result=Result(row.status, row.moves, row.home, row.time_ms) if row.status else None,
        voided=bool(row.voided),
        annulled=bool(row.annulled and row.ranked),
    )
