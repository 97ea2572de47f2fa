"""The rounds that a room plays."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from fairdeal_server.db.tables import games, players, races
from fairdeal_server.features.games.stored_games import in_race
from fairdeal_server.play.record import GameInfo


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


def latest(connection: Connection, room_id: int) -> Race | None:
    row = connection.execute(
        select(races).where(races.c.room_id == room_id).order_by(races.c.round.desc()).limit(1)
    ).first()
    if not row:
        return None
    bots = connection.scalars(select(players.c.id).join(games).where(games.c.race_id == row.id, players.c.bot))
    return Race(row.id, row.round, row.starts_ms, row.ends_ms, row.winning_game, in_race(connection, row.id), set(bots))


def add(connection: Connection, room_id: int, number: int, starts_ms: int, ends_ms: int) -> int:
    adding = insert(races).values(room_id=room_id, round=number, starts_ms=starts_ms, ends_ms=ends_ms)
    race_id: int = connection.execute(adding.returning(races.c.id)).scalar_one()
    return race_id
