"""The rounds that a room plays."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from fairdeal_server.core.server_clock import SetBack
from fairdeal_server.db.tables import games, players, races, rooms
from fairdeal_server.features.games.stored_games import INFOS, select_infos
from fairdeal_server.play.record import FinishedGame, GameInfo

RACE = "race"


class Race(NamedTuple):
    id: int
    round: int
    starts_ms: int
    ends_ms: int
    winning_game: int | None
    games: list[GameInfo]
    bots: set[int]  # player ids

    def state(self, now: int) -> str:
        if all(info.result for info in self.games):
            return "finished"
        return "countdown" if now < self.starts_ms else "running"


def games_in(connection: Connection, race_id: int) -> list[GameInfo]:
    return select_infos(
        connection, INFOS.where(games.c.race_id == race_id, games.c.contest == RACE).order_by(games.c.id)
    )


def latest(connection: Connection, room_id: int) -> Race | None:
    row = connection.execute(
        select(races).where(races.c.room_id == room_id).order_by(races.c.round.desc()).limit(1)
    ).first()
    if not row:
        return None
    bots = connection.scalars(select(players.c.id).join(games).where(games.c.race_id == row.id, players.c.bot))
    return Race(
        row.id, row.round, row.starts_ms, row.ends_ms, row.winning_game, games_in(connection, row.id), set(bots)
    )


def add(connection: Connection, room_id: int, number: int, starts_ms: int, ends_ms: int) -> int:
    adding = insert(races).values(room_id=room_id, round=number, starts_ms=starts_ms, ends_ms=ends_ms)
    race_id: int = connection.execute(adding.returning(races.c.id)).scalar_one()
    return race_id


def note_winners(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    """The first to win takes the race."""
    for info, result, _ in finished:
        if result.status == "won":
            undecided = update(races).where(races.c.id == info.race_id, races.c.winning_game.is_(None))
            connection.execute(undecided.values(winning_game=info.id))


def set_clocks_back(connection: Connection, set_back: SetBack) -> None:
    """A round that was begun under the false time keeps the time that it has left."""
    by_ms, is_false = set_back.by_ms, races.c.starts_ms > set_back.stamps_after_ms
    running = update(games).where(games.c.status.is_(None), games.c.race_id.in_(select(races.c.id).where(is_false)))
    connection.execute(running.values(closes_ms=games.c.closes_ms - by_ms))
    times = {name: races.c[name] - by_ms for name in ("starts_ms", "ends_ms")}
    connection.execute(update(races).where(is_false, races.c.ends_ms > set_back.now_ms).values(times))
    connection.execute(update(rooms).where(rooms.c.active_ms > set_back.now_ms).values(active_ms=set_back.now_ms))
