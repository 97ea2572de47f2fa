"""The ranked wins that wait to be examined. Each is taken by one node, for a while."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, exists, func, insert, select, update

from fairdeal_server.clock import MINUTE, SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.tables import deals, evidence, games, players
from fairdeal_server.play.record import FinishedGame
from fairdeal_server.scoring.findings import is_worth_examining

SUBJECT = "evidence-due"
AT_ONCE = 0
TAKEN_AT_ONCE = 8
TAKEN_FOR = 6 * MINUTE  # a worker is replaced after five, so by then the node has gone
# After each failure. A worker may just have died, so the first is tried again at once. After the last, none is.
_PAUSES = (0, 5 * MINUTE, 30 * MINUTE, 180 * MINUTE)

_IS_WAITING = evidence.c.due_ms.is_not(None)
_OF_PEOPLE = (
    select(games.c.id).join_from(games, players).where(~players.c.bot, games.c.id.in_(bindparam("ids", expanding=True)))
)
_INSERT = insert(evidence)


def add(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    ids = [info.id for info, result, _ in finished if is_worth_examining(info.variant, *result[:2], info.par)]
    for chunk in chunks(ids):
        if wanted := connection.scalars(_OF_PEOPLE, {"ids": list(chunk)}).all():
            connection.execute(_INSERT, [{"game_id": game_id, "due_ms": AT_ONCE} for game_id in wanted])
            changes.announce(connection, SUBJECT)


def next_due_ms(connection: Connection) -> int | None:
    due_ms: int | None = connection.scalar(select(func.min(evidence.c.due_ms)).where(_IS_WAITING))
    return due_ms


def take(connection: Connection, now: int) -> Sequence[int]:
    """Claims some of the games that are due, and returns their ids."""
    due = select(evidence.c.game_id).where(_IS_WAITING, evidence.c.due_ms <= now)
    game_ids = connection.scalars(due.order_by(evidence.c.due_ms, evidence.c.game_id).limit(TAKEN_AT_ONCE)).all()
    set_due(connection, game_ids, now + TAKEN_FOR)
    return game_ids


def set_due(connection: Connection, game_ids: Sequence[int], due_ms: int | None) -> None:
    """Sets when these games are due. None takes them off the queue."""
    connection.execute(update(evidence).where(evidence.c.game_id.in_(game_ids), _IS_WAITING).values(due_ms=due_ms))


def note_failure(connection: Connection, game_id: int, now: int) -> None:
    this = evidence.c.game_id == game_id
    failures = connection.scalar(select(evidence.c.failures).where(this)) or 0
    connection.execute(update(evidence).where(this).values(failures=failures + 1))
    set_due(connection, [game_id], now + _PAUSES[failures] if failures < len(_PAUSES) else None)


def has_any_of_day(connection: Connection, date: str) -> bool:
    """Returns whether any of the day's games is waiting. Those that have failed twice aren't worth waiting for."""
    of_day = exists().where(games.c.id == evidence.c.game_id, games.c.deal_id == deals.c.id, deals.c.date == date)
    query = select(evidence.c.game_id).where(_IS_WAITING, evidence.c.failures < 2, of_day)
    return connection.scalar(query.limit(1)) is not None


def make_all_due(connection: Connection, set_back: SetBack) -> None:
    """Makes every waiting game due now, as their times may be those of a false clock."""
    connection.execute(update(evidence).where(_IS_WAITING).values(due_ms=AT_ONCE))
    changes.announce(connection, SUBJECT)
