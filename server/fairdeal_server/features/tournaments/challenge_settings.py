"""Whether a player can be challenged."""

from sqlalchemy import Connection, select

from fairdeal_server.db.tables import players


def takes_challenges(connection: Connection, player_id: int) -> bool:
    return not connection.scalar(select(players.c.refuses_challenges).where(players.c.id == player_id))
