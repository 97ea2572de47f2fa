"""How long a player's streaks were at the end of a closed day. Whatever changes a past day deletes what it outdates."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from fairdeal_server.db.tables import streak_checkpoints as table
from fairdeal_server.play.record import GameInfo


class Checkpoint(NamedTuple):
    through: str
    days: int


_OF_PLAYER = select(table.c.streak, table.c.through, table.c.days).where(table.c.player_id == bindparam("player_id"))


def of_player(connection: Connection, player_id: int) -> dict[str, Checkpoint]:
    found = connection.execute(_OF_PLAYER, {"player_id": player_id})
    return {streak: Checkpoint(through, days) for streak, through, days in found}


def replace(connection: Connection, player_id: int, through: str, lengths: Mapping[str, int]) -> None:
    connection.execute(delete(table).where(table.c.player_id == player_id))
    rows = [{"streak": streak, "days": days} for streak, days in lengths.items()]
    connection.execute(insert(table).values(player_id=player_id, through=through), rows)


def forget_game(connection: Connection, info: GameInfo) -> None:
    connection.execute(delete(table).where(table.c.player_id == info.player_id))


def forget_day(connection: Connection, date: str) -> None:
    connection.execute(delete(table).where(table.c.through >= date))
