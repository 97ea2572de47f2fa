"""The log of who did what. An organiser's operation writes its own entry, so the console and the commands agree."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from fairdeal_server.clock import DAY, SetBack
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import organiser_log, players

SUBJECT = "organiser-log"  # announced with every entry
# An entry goes only when it is past both limits, so neither a flood of entries nor a wrong clock can hide one.
KEPT_ENTRIES = 10_000
KEPT_FOR = 365 * DAY


class Actor(NamedTuple):
    """Who is acting, and when."""

    player_id: int | None  # None for a command
    now: int


class LoggedAction(NamedTuple):
    id: int
    at_ms: int
    actor: str | None  # these two are empty for a deleted account
    action: str
    player: str | None
    detail: str


def record(
    connection: Connection, actor: Actor, action: str, detail: str = "", *, player_id: int | None = None
) -> None:
    """Adds an entry, which reads "ACTOR action PLAYER: detail", as in "Ann voided a result of Bob: game 12".

    No code, key or secret address belongs in it. Only `detail` may name a player, and only the one of `player_id`, as
    that is what is wiped when their account is deleted.
    """
    log = organiser_log.c
    entry = {"at_ms": actor.now, "actor_id": actor.player_id, "action": action, "player_id": player_id}
    newest = connection.execute(insert(organiser_log).values(**entry, detail=detail).returning(log.id)).scalar_one()
    connection.execute(delete(organiser_log).where(log.id <= newest - KEPT_ENTRIES, log.at_ms < actor.now - KEPT_FOR))
    changes.announce(connection, SUBJECT)


def page(connection: Connection, limit: int, offset: int) -> tuple[list[LoggedAction], int]:
    """Returns a page of entries, newest first, and how many there are. They have the names that players have now."""
    log = organiser_log.c
    rows = connection.execute(select(organiser_log).order_by(log.id.desc()).limit(limit).offset(offset)).all()
    ids = {player_id for row in rows for player_id in (row.actor_id, row.player_id) if player_id}
    names = {row.id: row.name for row in connection.execute(select(players).where(players.c.id.in_(ids)))}

    def name(player_id: int | None) -> str | None:
        return None if player_id is None else names.get(player_id, "")

    entries = [
        LoggedAction(
            id=row.id,
            at_ms=row.at_ms,
            actor=name(row.actor_id),
            action=row.action,
            player=name(row.player_id),
            detail=row.detail,
        )
        for row in rows
    ]
    return entries, connection.execute(select(func.count()).select_from(organiser_log)).scalar_one()


def forget_player(connection: Connection, player: Player) -> None:
    connection.execute(update(organiser_log).where(organiser_log.c.player_id == player.id).values(detail=""))
    changes.announce(connection, SUBJECT)


def set_times_back(connection: Connection, set_back: SetBack) -> None:
    too_late = update(organiser_log).where(organiser_log.c.at_ms > set_back.now_ms)
    connection.execute(too_late.values(at_ms=set_back.now_ms))
