"""Deleting a player, with all that is theirs."""

from sqlalchemy import Connection, delete

from fairdeal_server.db import changes
from fairdeal_server.db.tables import players
from fairdeal_server.features.clubs import groups
from fairdeal_server.features.leaderboards import results, standings


def delete_player(connection: Connection, player_id: int) -> None:
    for ranked in (results.RANKED, standings.RANKED):
        ranked.replace(connection, ranked.rows_of(connection, player_id), [])
    rooms = [changes.room_subject(room.code) for room in groups.ROOMS.of_player(connection, player_id)]
    connection.execute(delete(players).where(players.c.id == player_id))
    groups.delete_empty_clubs(connection)
    changes.announce(connection, changes.player_subject(player_id), changes.BOARDS, *rooms)
