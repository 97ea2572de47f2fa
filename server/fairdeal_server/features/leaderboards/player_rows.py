"""What becomes of a player's rows on every board and season table when their account changes."""

from sqlalchemy import Connection

from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import Category
from fairdeal_server.features.leaderboards import results, standings

_TABLES = (results.RANKED, standings.RANKED)


def announce_player(connection: Connection, player: Player) -> None:
    changes.announce(connection, changes.BOARDS)


def hide_or_show(connection: Connection, player: Player) -> None:
    for table in _TABLES:
        old = table.rows_of(connection, player.id)
        categories = (Category.of(bot=player.bot, hidden=player.banned or row.get("voided", False)) for row in old)
        table.replace(
            connection, old, [{**row, "category": new.value} for row, new in zip(old, categories, strict=True)]
        )
    announce_player(connection, player)


def remove(connection: Connection, player: Player) -> None:
    for table in _TABLES:
        table.remove_player(connection, player.id)
    announce_player(connection, player)
