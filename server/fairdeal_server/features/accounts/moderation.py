"""The organiser's operations on other people's accounts."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import DAY
from fairdeal_server.core.codes import digest, new_code
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import name_key, read_name, straight_key
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import tables
from fairdeal_server.features.accounts import erasure, names, organisers, players, tokens

# Longer than a code for linking a device, as there is a whole day to guess it in.
RESET_CODE_LENGTH = 12
RESET_CODE_LIFETIME = DAY
# In the log, where a restore looks for them.
BANNED, RETIRED, RESET, DELETED = "banned", "retired", "reset the sign-in of", "deleted a player's account"


class ListedPlayer(NamedTuple):
    id: int
    name: str
    bot: bool
    banned: bool
    retired: bool
    organiser: bool
    joined_ms: int
    games: int
    last_game_ms: int | None


def matching(connection: Connection, part_of_name: str) -> list[ListedPlayer]:
    """Returns the players whose name contains this text, in the order of joining."""
    query = _listing(_has_in_name(part_of_name)).order_by(tables.players.c.id)
    return [ListedPlayer(*row) for row in connection.execute(query)]


def page(connection: Connection, part_of_name: str, limit: int, offset: int) -> tuple[list[ListedPlayer], int]:
    """Returns a page of the matching players, and how many match. Organisers come first, and the rest by name."""
    player, query = tables.players.c, _listing(_has_in_name(part_of_name))
    some = query.order_by(player.organiser.is_(None), player.name_key).limit(limit).offset(offset)
    total = connection.execute(query.with_only_columns(func.count(player.id))).scalar_one()
    return [ListedPlayer(*row) for row in connection.execute(some)], total


def by_number(connection: Connection, player_id: int) -> ListedPlayer:
    if not (row := connection.execute(_listing(tables.players.c.id == player_id)).first()):
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such player. Their account may have been deleted")
    return ListedPlayer(*row)


def find(connection: Connection, typed_name: str) -> Player:
    if not (player := players.by_name(connection, name_key(typed_name))):
        message = f"No player is called {typed_name[:40]!r}. `fairdeal-server players list` shows the names"
        raise Refusal(ErrorCode.NOT_FOUND, message)
    return player


def rename(connection: Connection, actor: Actor, hooks: Hooks, typed_name: str, typed_new_name: str) -> tuple[str, str]:
    """Returns the old name and the new."""
    name, player = read_name(typed_new_name), find(connection, typed_name)
    if name != player.name:
        names.rename(connection, hooks, player, name)
        record(connection, actor, "renamed", f"from {player.name} to {name}", player_id=player.id)
    return player.name, name


def set_banned(connection: Connection, actor: Actor, hooks: Hooks, typed_name: str, banned: bool) -> Player:
    """Returns the player as they were. A ban takes the organiser's role, and lifting it doesn't give that back."""
    player = find(connection, typed_name)
    if banned:
        organisers.set_role(connection, actor, player, has_role=False)
    players.change(connection, player.id, banned=banned)
    hooks.player_banned.run(connection, player._replace(banned=banned))
    if banned != player.banned:
        record(connection, actor, BANNED if banned else "lifted the ban on", player_id=player.id)
    return player


def set_retired(connection: Connection, actor: Actor, hooks: Hooks, typed_name: str, retired: bool) -> Player:
    """Retires a player or brings them back, and returns them as they were.

    They can't sign in and get no division, but their name, results and titles stay. Like a ban, it takes the
    organiser's role.
    """
    player = find(connection, typed_name)
    if retired:
        organisers.set_role(connection, actor, player, has_role=False)
    players.change(connection, player.id, retired=retired or None)
    hooks.player_retired.run(connection, player._replace(retired=retired))
    if retired != bool(player.retired):
        record(connection, actor, RETIRED if retired else "brought back", player_id=player.id)
    return player


def reset_sign_in(connection: Connection, actor: Actor, typed_name: str) -> tuple[str, str]:
    """Returns the player's name, and the code that is now their only way in."""
    player, code = find(connection, typed_name), new_code(RESET_CODE_LENGTH)
    if player.banned:
        raise Refusal(ErrorCode.FORBIDDEN, f"{player.name} is banned, so no code would sign them in. Unban them first")
    if player.retired:
        message = f"{player.name} is retired, so no code would sign them in. Bring them back first"
        raise Refusal(ErrorCode.FORBIDDEN, message)
    tokens.revoke_all(connection, player.id)
    players.change(connection, player.id, password_hash=None, password_no_console=None)
    players.set_link_code(connection, player.id, digest(code), actor.now + RESET_CODE_LIFETIME)
    record(connection, actor, RESET, player_id=player.id)
    return player.name, code


def delete(connection: Connection, actor: Actor, hooks: Hooks, player: Player) -> None:
    """Deletes a player. The log doesn't say whom, as a deleted account's name is kept nowhere."""
    erasure.delete_player(connection, hooks, player, actor.now)
    record(connection, actor, DELETED)


def _has_in_name(part: str) -> ColumnElement[bool]:
    key = func.coalesce(tables.players.c.straight_key, tables.players.c.name_key)
    return key.contains(straight_key(name_key(part)), autoescape=True)


def _listing(condition: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    player, game = tables.players.c, tables.games.c
    last_game = select(game.started_ms).where(game.player_id == player.id).order_by(game.id.desc()).limit(1)
    states = (player.bot, player.banned, player.retired.is_not(None), player.organiser.is_not(None))
    query = select(player.id, player.name, *states, player.joined_ms, player.games_started, last_game.scalar_subquery())
    return query.where(player.deleted.is_(None), condition)
