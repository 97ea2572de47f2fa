"""What a write keeps others away from on PostgreSQL. SQLite has one writer at a time anyway.

Most kinds of write are rare, and run *alone*, so they can read anything and then decide. The frequent ones name what
they decide about, such as a player or a room, and run beside all others that name none of it. A move names nothing.
"""

from collections.abc import Collection
from typing import TypeAlias
from zlib import crc32

from sqlalchemy import Connection

Locks: TypeAlias = Collection[str] | None
ALONE: Locks = None

WRITE_LOCK = 0x46_44_45_41_4C  # held by one write that runs alone, or shared by the others
MOST_NAMES = 256  # PostgreSQL has room for only so many locks, so a write that names more runs alone

_NAMES, _LANES = 0x46_44_4E, 0x46_44_4C
# All in one order, so that no two writes can wait for each other.
_TAKE = f"""
SELECT CASE WHEN key IS NULL THEN pg_advisory_xact_lock_shared({WRITE_LOCK})
            ELSE pg_advisory_xact_lock({_NAMES}, key) END
FROM unnest(%s::integer[]) AS key
"""
_FREE_LANE = f"SELECT n FROM generate_series(0, 999) AS n WHERE pg_try_advisory_xact_lock({_LANES}, n) LIMIT 1"


def of_player(player_id: int) -> str:
    return f"player {player_id}"


def take(connection: Connection, locks: Locks) -> None:
    """At the start of a transaction, and until its end."""
    connection.info["lane"] = 0
    if connection.dialect.name == "sqlite":
        return
    if locks is None or len(locks) > MOST_NAMES:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
    elif locks:
        connection.exec_driver_sql(_TAKE, ([None, *sorted(crc32(name.encode()) >> 1 for name in locks)],))
        connection.info["lane"] = connection.exec_driver_sql(_FREE_LANE).scalar_one()


def lane(connection: Connection) -> int:
    """A small number that no write beside this one has. A count that all of them add to keeps a row for each."""
    number: int = connection.info["lane"]
    return number
