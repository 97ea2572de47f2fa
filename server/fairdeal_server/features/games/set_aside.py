"""A damaged game is set aside: its rows stay as they are, and it counts nowhere until it is restored."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import DAY
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import games, players
from fairdeal_server.features.games import entries
from fairdeal_server.play.record import SET_ASIDE, GameInfo
from fairdeal_server.play.views import SET_ASIDE_EXPLAINED

SUBJECT = "set-aside"
TROUBLE_LASTS = 7 * DAY
_MOST_NAMED = 5

_IS_SET_ASIDE = games.c.set_aside.is_not(None)


class WasSetAside(Refusal):
    def __init__(self) -> None:
        super().__init__(ErrorCode.GAME_OVER, SET_ASIDE_EXPLAINED)


class SetAsideGame(NamedTuple):
    game: int
    name: str
    damage: str


def set_aside(connection: Connection, hooks: Hooks, info: GameInfo, damage: str, now: int) -> bool:
    """Sets a game aside, and returns false if it had been already.

    A result that it had stays stored, so that it can be restored.
    """
    ended = {name: func.coalesce(games.c[name], value) for name, value in SET_ASIDE._asdict().items()}
    marking = update(games).where(games.c.id == info.id, ~_IS_SET_ASIDE)
    if not connection.execute(marking.values(set_aside=damage, set_aside_ms=now, **ended)).rowcount:
        return False
    hooks.game_set_aside.run(connection, info)
    changes.announce(connection, SUBJECT, changes.player_subject(info.player_id), *entries.subjects(info))
    return True


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games).where(_IS_SET_ASIDE)).scalar_one()


def newest(connection: Connection, since_ms: int = 0) -> list[SetAsideGame]:
    """Returns the few games that were set aside last."""
    query = select(games.c.id, players.c.name, games.c.set_aside).join_from(games, players)
    query = query.where(_IS_SET_ASIDE, games.c.set_aside_ms >= since_ms).order_by(games.c.set_aside_ms.desc())
    return [SetAsideGame(*row) for row in connection.execute(query.limit(_MOST_NAMED))]


def trouble(connection: Connection, now: int) -> str | None:
    if not (recent := newest(connection, now - TROUBLE_LASTS)):
        return None
    named = ", ".join(f"game {each.game} ({each.name})" for each in recent)
    return f"Set aside as damaged: {named}. `fairdeal-server check` says what else is, and what can be restored"
