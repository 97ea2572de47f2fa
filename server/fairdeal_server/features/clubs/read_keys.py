"""Read-only keys. Each opens the boards and seasons of the server, or those of one club, and nothing else."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.codes import new_code
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import clubs, read_keys

LENGTH = 26  # 128 bits, so guessing needs no limit of its own
LONGEST_NOTE = 200
MOST_KEYS = 500
REVOKED = "read-keys"  # the subject

_KEYS = select(read_keys, clubs.c.name.label("club_name")).outerjoin(clubs).order_by(read_keys.c.id)


class ReadKey(NamedTuple):
    id: int
    secret: str
    club_id: int | None  # None for the server's tables
    note: str
    created_ms: int
    club_name: str | None


def create(connection: Connection, club_id: int | None, note: str, now: int) -> ReadKey:
    note = " ".join(note.replace("\0", " ").split())
    if len(note) > LONGEST_NOTE:
        raise Refusal(ErrorCode.BAD_REQUEST, f"A note has at most {LONGEST_NOTE} characters")
    if club_id is not None and not connection.scalar(select(clubs.c.id).where(clubs.c.id == club_id)):
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such club")
    if connection.execute(select(func.count()).select_from(read_keys)).scalar_one() >= MOST_KEYS:
        raise Refusal(ErrorCode.FULL, f"A server can have {MOST_KEYS} keys. Revoke one first")
    secret = new_code(LENGTH)
    connection.execute(insert(read_keys).values(secret=secret, club_id=club_id, note=note, created_ms=now))
    return ReadKey(*connection.execute(_KEYS.where(read_keys.c.secret == secret)).one())


def every_key(connection: Connection) -> list[ReadKey]:
    """Returns every key, oldest first."""
    return [ReadKey(*row) for row in connection.execute(_KEYS)]


def by_id(connection: Connection, key_id: int) -> ReadKey | None:
    row = connection.execute(_KEYS.where(read_keys.c.id == key_id)).first()
    return ReadKey(*row) if row else None


def by_secret(connection: Connection, typed: str) -> ReadKey | None:
    secret = typed.strip().upper()
    if not (len(secret) == LENGTH and secret.isalnum()):
        return None
    row = connection.execute(_KEYS.where(read_keys.c.secret == secret)).first()
    return ReadKey(*row) if row else None


def revoke(connection: Connection, key_id: int) -> ReadKey:
    if not (key := by_id(connection, key_id)):
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such key. It may have been revoked already")
    connection.execute(delete(read_keys).where(read_keys.c.id == key_id))
    changes.announce(connection, REVOKED)
    return key
