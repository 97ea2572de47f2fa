"""Whether a player can be challenged."""

from sqlalchemy import Connection, select

from fairdeal_server.core.user_input import name_key
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import players
from fairdeal_server.features.accounts import players as accounts


def subject(name: str) -> str:
    """Returns the subject of a player's choice. It goes by name, as those who follow a profile know no id."""
    return f"takes-challenges:{name_key(name)}"


def change(connection: Connection, player: Player, is_allowed: bool) -> None:
    accounts.change(connection, player.id, refuses_challenges=not is_allowed)
    changes.announce(connection, subject(player.name))


def takes_challenges(connection: Connection, player_id: int) -> bool:
    return not connection.scalar(select(players.c.refuses_challenges).where(players.c.id == player_id))
