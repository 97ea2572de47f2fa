"""How a write tells every node, and the server beside an organiser's command, what to read again.

A subject names what changed. Announced subjects are stored, and found by polling. On PostgreSQL `notifications.py`
hurries that up, and also carries the subjects that change with every move, and are too many to store.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from fairdeal_server.db.tables import events

DAYS = "days"
BOARDS = "boards"  # every board
GAMES = "games"  # what is stored beside the log of any game
ROUND_ENDED = "round-ended"  # in any room, so its deal is no longer secret
ENDINGS = "tournament-endings"  # any tournament or challenge is over
PLAYERS = "players"  # any account
CLUBS = "clubs"  # any club is founded, joined or left
TOURNAMENTS = "tournaments"  # any tournament is made, entered or changed
CLOCK = "clock"  # the organiser has said that the machines' clocks are right
CLOCK_SET_BACK = "clock-set-back"  # stored times have been moved back with a clock that was false
ANYTHING = "*"  # Nobody announces this. Every change includes it.

KEPT = 10_000
_SINCE = select(events).where(events.c.id >= bindparam("seen")).order_by(events.c.id)
_INSERT = insert(events)


class Bookmark(NamedTuple):
    """The last event that a reader has seen."""

    id: int = 0
    stamp: int | None = None


class Changes(NamedTuple):
    """What has been written since a node last looked."""

    subjects: set[str]
    some_were_missed: bool  # anything may have changed: this node was long cut off, or the database lost commits

    def include(self, subject: str) -> bool:
        return self.some_were_missed or subject in self.subjects or subject == ANYTHING

    @property
    def player_ids(self) -> set[int]:
        prefix = player_subject("")
        return {int(subject.removeprefix(prefix)) for subject in self.subjects if subject.startswith(prefix)}


def board_subject(variant: str) -> str:
    return f"board:{variant}"


def game_subject(game_id: int | str) -> str:
    return f"game:{game_id}"


def room_subject(code: str) -> str:
    return f"room:{code}"


def lobby_subject(code: str) -> str:
    """Returns the subject of any change to a room but a move."""
    return f"lobby:{code}"


def own_rooms_subject(player_id: int | str) -> str:
    """Returns the subject for when this player joins a room, or finishes their game in one."""
    return f"rooms-of:{player_id}"


def player_subject(player_id: int | str) -> str:
    return f"player:{player_id}"


def own_games_subject(player_id: int | str) -> str:
    """Returns the subject of any change to a game of this player's."""
    return f"games-of:{player_id}"


def club_subject(club_id: int) -> str:
    return f"club:{club_id}"


def announce(connection: Connection, *subjects: str) -> None:
    connection.info["announced"].update(subjects)


def has_announced(connection: Connection) -> bool:
    return bool(connection.info["announced"])


@contextmanager
def gathered(connection: Connection) -> Iterator[None]:
    """Stores all of a transaction's subjects at its end."""
    announced: set[str] = set()
    connection.info["announced"] = announced
    yield
    if announced:
        stamp = random.getrandbits(31)
        connection.execute(_INSERT, [{"subject": subject, "stamp": stamp} for subject in announced])


def newest(connection: Connection) -> int:
    return connection.scalar(select(func.max(events.c.id))) or 0


def bookmark(connection: Connection) -> Bookmark:
    last = connection.execute(select(events.c.id, events.c.stamp).order_by(events.c.id.desc()).limit(1)).first()
    return Bookmark(*last) if last else Bookmark()


def since(connection: Connection, seen: Bookmark) -> tuple[Bookmark, Changes]:
    """Returns the newest event, and what has changed after `seen`.

    Some changes were missed if the event that was seen is gone: it has been pruned, or the database has lost commits.
    """
    rows = connection.execute(_SINCE, {"seen": seen.id}).all()
    if not rows:
        return bookmark(connection), Changes(set(), some_were_missed=seen.id > 0)
    is_there = (rows[0].id, rows[0].stamp) == (seen.id, seen.stamp)
    subjects = {row.subject for row in (rows[1:] if is_there else rows)}
    some_were_missed = not is_there and (seen.id > 0 or len(rows) >= KEPT)
    return Bookmark(rows[-1].id, rows[-1].stamp), Changes(subjects, some_were_missed)


def prune(connection: Connection) -> None:
    connection.execute(delete(events).where(events.c.id < newest(connection) - KEPT))
