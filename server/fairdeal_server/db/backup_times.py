"""When the database was last backed up, and when a backup last left the machine."""

from sqlalchemy import Connection, delete, func, insert, select

from fairdeal_server.clock import DAY
from fairdeal_server.db.tables import last_backup

OLD_AFTER = 2 * DAY


def note(connection: Connection, made_ms: int) -> None:
    _replace(connection, made_ms, last_sent(connection))


def note_sent(connection: Connection, made_ms: int, sent_ms: int) -> None:
    """Notes that the backup of `made_ms` has been copied off the machine."""
    _replace(connection, newest(connection) or made_ms, sent_ms)


def _replace(connection: Connection, made_ms: int, sent_ms: int | None) -> None:
    connection.execute(delete(last_backup))
    connection.execute(insert(last_backup).values(made_ms=made_ms, sent_ms=sent_ms))


def last_sent(connection: Connection) -> int | None:
    sent_ms: int | None = connection.scalar(select(func.max(last_backup.c.sent_ms)))
    return sent_ms


def newest(connection: Connection) -> int | None:
    made_ms: int | None = connection.scalar(select(func.max(last_backup.c.made_ms)))
    return made_ms


def trouble(made_ms: int | None, now: int) -> str | None:
    """Returns a warning if a stopped server's last backup is old. One that runs reports on its backups itself."""
    if made_ms is None or now - made_ms < OLD_AFTER:
        return None
    return f"The last backup is {(now - made_ms) // DAY} days old. Start the server, or run `fairdeal-server backup`"
