"""The rooms that racers gather in."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, select

from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import games, races, room_members, rooms
from fairdeal_server.features.clubs.groups import Groups

ROOMS = Groups(rooms, room_members)
ROOMS_A_SLICE = 200

# A room whose rounds still have games stays, as those name it.
_UNUSED = select(rooms.c.id).where(
    ~exists().where(room_members.c.group_id == rooms.c.id),
    ~exists().where(races.c.room_id == rooms.c.id, games.c.race_id == races.c.id),
)


def show_again(connection: Connection, player: Player) -> None:
    changes.announce(connection, *(changes.room_subject(room.code) for room in ROOMS.of_player(connection, player.id)))


def leave_all(connection: Connection, player: Player) -> None:
    show_again(connection, player)
    connection.execute(delete(room_members).where(room_members.c.player_id == player.id))


def some_unused(connection: Connection) -> Sequence[int]:
    return connection.scalars(_UNUSED.limit(ROOMS_A_SLICE)).all()


def delete_if_unused(connection: Connection, ids: Sequence[int]) -> None:
    still_unused = connection.scalars(_UNUSED.where(rooms.c.id.in_(ids))).all()
    connection.execute(delete(rooms).where(rooms.c.id.in_(still_unused)))


def empty_idle(connection: Connection, idle_since: int) -> None:
    is_idle = exists().where(rooms.c.id == room_members.c.group_id, rooms.c.active_ms < idle_since)
    connection.execute(delete(room_members).where(is_idle))


def host_name(connection: Connection, code: str) -> str | None:
    room = ROOMS.by_code(connection, code)
    return room.members[0].name if room else None
