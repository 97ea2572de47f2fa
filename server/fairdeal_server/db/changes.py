"""How a write tells every node, and the server beside an organiser's command, what to read again.

A subject names what changed. Announced subjects are stored, and found by polling. On PostgreSQL a NOTIFY hurries that
up, and also carries hints: subjects that change with every move, and are too many to store.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from fairdeal_server.db.tables import events

CHANNEL = "fairdeal"
STORED = "stored"  # the hint that the table has new rows
DAYS = "days"
BOARDS = "boards"  # every board
GAMES = "games"  # what is stored beside the log of any game
CLOCK = "clock"  # the organiser has said that the machines' clocks are right

KEPT = 10_000
_PAYLOAD_BYTES = 7_900
_SINCE = select(events.c.id, events.c.subject).where(events.c.id > bindparam("seen")).order_by(events.c.id)
_INSERT = insert(events)


def board_subject(variant: str) -> str:
    return f"board:{variant}"


def game_subject(game_id: int | str) -> str:
    return f"game:{game_id}"


def room_subject(code: str) -> str:
    return f"room:{code}"


def player_subject(player_id: int | str) -> str:
    return f"player:{player_id}"


def announce(connection: Connection, *subjects: str) -> None:
    connection.info["announced"].update(subjects)


def hint(connection: Connection, *subjects: str) -> None:
    connection.info["hinted"].update(subjects)


def has_announced(connection: Connection) -> bool:
    return bool(connection.info["announced"])


@contextmanager
def gathered(connection: Connection) -> Iterator[None]:
    """Sends all of a transaction's subjects at its end, in one NOTIFY."""
    announced: set[str] = set()
    hinted: set[str] = set()
    connection.info.update(announced=announced, hinted=hinted)
    yield
    if announced:
        connection.execute(_INSERT, [{"subject": subject} for subject in announced])
    if connection.dialect.name == "postgresql" and (announced or hinted):
        payload = " ".join([STORED, *hinted] if announced else hinted)
        if len(payload) > _PAYLOAD_BYTES:  # polling makes up for the hints that don't fit
            payload = payload[:_PAYLOAD_BYTES].rpartition(" ")[0]
        connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, payload))


def newest(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.id))) or 0


def since(connection: Connection, seen: int) -> tuple[int, set[str]]:
    """The newest id, and the subjects after `seen`. Announcers write alone, so ids rise in the order of commits."""
    rows = connection.execute(_SINCE, {"seen": seen}).all()
    return rows[-1].id if rows else seen, {row.subject for row in rows}


def prune(connection: Connection) -> None:
    connection.execute(delete(events).where(events.c.id < newest(connection) - KEPT))
