"""Deleting a player, with all that is theirs.

They are gone from sight in one short write. Their games can be too many for that, and are erased in slices afterwards.
Until then a nameless row stays, marked as deleted, so that the work goes on after a restart.
"""

import time
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, bindparam, delete, select, tuple_, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal, unauthorized
from fairdeal_server.core.visitor import Player
from fairdeal_server.db.database import Database
from fairdeal_server.db.tables import away_days, former_names, games, moves
from fairdeal_server.db.tables import players as player_rows
from fairdeal_server.features.accounts import names, organisers, players, tokens

GAMES_A_SLICE = 50
ENTRIES_A_SLICE = 1000
REST_SECONDS = 0.02  # between a command's slices, so that moves get in

_DELETED = select(player_rows.c.id).where(player_rows.c.deleted.is_not(None))
_GAMES = select(games.c.id).where(games.c.player_id == bindparam("id")).order_by(games.c.id)
_ENTRIES = select(*moves.primary_key).where(moves.c.game_id.in_(bindparam("ids", expanding=True)))


def delete_player(connection: Connection, hooks: Hooks, player: Player, now: int) -> bool:
    """Takes the account out of sight. True if it had played ranked deals that are still open."""
    had_open_deals = names.hold(connection, player, now)
    hooks.player_erased.run(connection, player)
    tokens.revoke_all(connection, player.id)
    for table in (former_names, away_days):
        connection.execute(delete(table).where(table.c.player_id == player.id))
    # No name has a key in capitals. The ban stops whatever request of theirs is still under way.
    nobody = {"name": "", "password_hash": None, "banned": True, **players.key_columns(f"DELETED {player.id}")}
    players.change(connection, player.id, deleted=True, organiser=None, **nobody)
    # So that no day or race waits for them, and no move is added.
    # The last condition is always true. It makes SQLite choose the index of open games.
    unfinished = update(games).where(games.c.player_id == player.id, games.c.status.is_(None), games.c.contest >= "")
    connection.execute(unfinished.values(status="lost", moves=0, home=0, time_ms=0))
    return had_open_deals


def delete_own(connection: Connection, hooks: Hooks, player_id: int, now: int) -> None:
    """Deletes an account at its owner's wish, unless that would leave the server without an organiser."""
    player = players.by_id(connection, player_id)
    if not player or not player.may_sign_in:
        raise unauthorized("Sign in first")
    if organisers.names(connection) == [player.name]:
        message = "You are this server's only organiser. Make someone else an organiser first, in the console"
        raise Refusal(ErrorCode.FORBIDDEN, message)
    had_open_deals = delete_player(connection, hooks, player, now)
    detail = "it had played ranked deals that were still open" if had_open_deals else ""
    record(connection, Actor(player.id, now), "deleted their own account", detail)


def erase_slice(connection: Connection, hooks: Hooks, player_id: int) -> int | None:
    """Returns how many games went, or None once nothing is left."""
    # It may be gone already, or a database that has lost its newest commits may have forgotten the deletion.
    if not connection.scalar(_DELETED.where(player_rows.c.id == player_id)):
        return None
    if ids := connection.scalars(_GAMES.limit(GAMES_A_SLICE), {"id": player_id}).all():
        some = tuple_(*moves.primary_key).in_(_ENTRIES.limit(ENTRIES_A_SLICE))
        if connection.execute(delete(moves).where(some), {"ids": ids}).rowcount == ENTRIES_A_SLICE:
            return 0
        return connection.execute(delete(games).where(games.c.id.in_(ids))).rowcount
    if player := players.by_id(connection, player_id):
        hooks.player_erased.run(connection, player)  # again, for a club or room that they were joining meanwhile
        connection.execute(delete(player_rows).where(player_rows.c.id == player_id))
    return None


def erase_slices(database: Database, hooks: Hooks, player_id: int) -> Iterator[int]:
    """Erases a deleted player's games, and yields how many went in each slice.

    It is for a command, as no server may be running.
    """
    while True:
        with database.writing() as connection:
            erased = erase_slice(connection, hooks, player_id)
        if erased is None:
            return
        yield erased
        time.sleep(REST_SECONDS)


class Eraser:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._hooks = context.hooks
        self._throttle = context.throttle

    async def erase_deleted(self) -> None:
        await for_each(await self._store.read(_deleted_ids), self._erase)

    async def _erase(self, player_id: int) -> None:
        is_left = True
        while is_left:
            async with self._throttle.slice():
                is_left = await self._store.write(erase_slice, self._hooks, player_id) is not None


def _deleted_ids(connection: Connection) -> Sequence[int]:
    return connection.scalars(_DELETED).all()
