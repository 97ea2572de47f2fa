"""Deleting a player, with all that is theirs."""

from sqlalchemy import Connection, delete

from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import players


def delete_player(connection: Connection, hooks: Hooks, player: Player) -> None:
    hooks.player_erased.run(connection, player)
    connection.execute(delete(players).where(players.c.id == player.id))
    changes.announce(connection, changes.player_subject(player.id))
