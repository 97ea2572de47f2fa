"""Changing a player's name, and finding them by one that they had."""

import math

from sqlalchemy import Connection, insert, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import DAY
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.server_clock import SetBack
from fairdeal_server.core.user_input import name_key
from fairdeal_server.core.visitor import Player
from fairdeal_server.db.tables import former_names
from fairdeal_server.features.accounts import players

LIMIT_DAYS = 30


def rename(connection: Connection, hooks: Hooks, player: Player, name: str, chosen_ms: int | None = None) -> Player:
    """`chosen_ms` is given when players do it themselves, as only that counts against their limit."""
    if (holder := players.by_name(connection, name_key(name))) and holder.id != player.id:
        raise Refusal(ErrorCode.NAME_TAKEN, f"That name is taken by {holder.name}")
    former = {"player_id": player.id, "name_key": name_key(player.name), "chosen_ms": chosen_ms}
    connection.execute(insert(former_names).values(former))
    players.change(connection, player.id, name=name, name_key=name_key(name))
    hooks.player_renamed.run(connection, renamed := player._replace(name=name))
    return renamed


def rename_self(connection: Connection, hooks: Hooks, player_id: int, name: str, most: int, now: int) -> Player:
    if not (player := players.by_id(connection, player_id)):
        raise Refusal(ErrorCode.UNAUTHORIZED, "Sign in first")
    if player.name == name:
        return player  # so a resend costs nothing
    chosen_ms, period = former_names.c.chosen_ms, LIMIT_DAYS * DAY
    recent = select(chosen_ms).where(former_names.c.player_id == player_id, chosen_ms > now - period)
    if (oldest := connection.scalar(recent.order_by(chosen_ms.desc()).offset(most - 1).limit(1))) is not None:
        wait = oldest + period - now
        days = math.ceil(wait / DAY)
        message = (
            f"You have changed your name as often as {LIMIT_DAYS} days allow. "
            f"Try again in {days} day{'s' * (days != 1)}, or ask the organiser"
        )
        raise Refusal(ErrorCode.RATE_LIMITED, message)
    return rename(connection, hooks, player, name, now)


def by_any_name(connection: Connection, key: str) -> Player | None:
    """Whoever has the name now, or else the last who gave it up."""
    if player := players.by_name(connection, key):
        return player
    holders = select(former_names.c.player_id).where(former_names.c.name_key == key)
    player_id = connection.scalar(holders.order_by(former_names.c.id.desc()).limit(1))
    return players.by_id(connection, player_id) if player_id else None


def set_times_back(connection: Connection, set_back: SetBack) -> None:
    chosen_ms = former_names.c.chosen_ms
    connection.execute(update(former_names).where(chosen_ms > set_back.now_ms).values(chosen_ms=set_back.now_ms))
