"""The rooms that racers gather in."""

from sqlalchemy import Connection, delete, exists

from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import room_members, rooms
from fairdeal_server.features.clubs.groups import Groups

ROOMS = Groups(rooms, room_members)


def show_again(connection: Connection, player: Player) -> None:
    changes.announce(connection, *(changes.room_subject(room.code) for room in ROOMS.of_player(connection, player.id)))


def empty_idle(connection: Connection, idle_since: int) -> None:
    """The rooms themselves stay, as their games name them."""
    is_idle = exists().where(rooms.c.id == room_members.c.group_id, rooms.c.active_ms < idle_since)
    connection.execute(delete(room_members).where(is_idle))


def host_name(connection: Connection, code: str) -> str | None:
    room = ROOMS.by_code(connection, code)
    return room.members[0].name if room else None
