"""The organiser's operations on other people's accounts."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import DAY
from fairdeal_server.core.codes import digest, new_code
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import name_key, read_name
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import tables
from fairdeal_server.features.accounts import names, players

# Longer than a code for linking a device, as there is a whole day to guess it in.
RESET_CODE_LENGTH = 12
RESET_CODE_LIFETIME = DAY


class ListedPlayer(NamedTuple):
    name: str
    bot: bool
    banned: bool
    joined_ms: int
    games: int
    last_game_ms: int | None


def matching(connection: Connection, part_of_name: str) -> list[ListedPlayer]:
    """In the order of joining."""
    player, game = tables.players.c, tables.games.c
    last_game = select(game.started_ms).where(game.player_id == player.id).order_by(game.id.desc()).limit(1)
    shown = (player.name, player.bot, player.banned, player.joined_ms, player.games_started)
    query = select(*shown, last_game.scalar_subquery()).where(player.deleted.is_(None))
    query = query.where(player.name_key.contains(name_key(part_of_name), autoescape=True)).order_by(player.id)
    return [ListedPlayer(*row) for row in connection.execute(query)]


def find(connection: Connection, typed_name: str) -> Player:
    if not (player := players.by_name(connection, name_key(typed_name))):
        message = f"No player is called {typed_name[:40]!r}. `fairdeal-server players list` shows the names"
        raise Refusal(ErrorCode.NOT_FOUND, message)
    return player


def rename(connection: Connection, hooks: Hooks, typed_name: str, typed_new_name: str) -> tuple[str, str]:
    """Gives the old name and the new."""
    name, player = read_name(typed_new_name), find(connection, typed_name)
    names.rename(connection, hooks, player, name)
    return player.name, name


def set_banned(connection: Connection, hooks: Hooks, typed_name: str, banned: bool) -> Player:
    """Gives the player as they were."""
    player = find(connection, typed_name)
    players.change(connection, player.id, banned=banned)
    hooks.player_banned.run(connection, player._replace(banned=banned))
    return player


def reset_sign_in(connection: Connection, typed_name: str, now: int) -> tuple[str, str]:
    """Gives the player's name, and the code that is now their only way in."""
    player, code = find(connection, typed_name), new_code(RESET_CODE_LENGTH)
    if player.banned:
        raise Refusal(ErrorCode.FORBIDDEN, f"{player.name} is banned, so no code would sign them in. Unban them first")
    players.revoke_all(connection, player.id)
    players.change(connection, player.id, password_hash=None)
    players.set_link_code(connection, player.id, digest(code), now + RESET_CODE_LIFETIME)
    return player.name, code
