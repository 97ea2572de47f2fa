"""Who may open a database: one server a SQLite file, and commands beside the servers or only while there are none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, text

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, StoreError, translated_errors
from fairdeal_server.db.sqlite_file import why_not_writable

# A node has one listener. While that reconnects, its other connections still give it away.
_NODES = text(
    "SELECT greatest(count(*) FILTER (WHERE application_name = 'fairdeal-listener'), least(count(*), 1))"
    " FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name IN ('fairdeal', 'fairdeal-listener')"
)
_HOW_TO_FIND = "Give the server's own --data-dir, --database or --config"


def lock_file(file: Path) -> Path:
    # Resolved, so that a link to the file is the same file.
    return Path(f"{file.resolve()}.lock")


@contextmanager
def claimed(database: Database) -> Iterator[None]:
    """Keeps other servers off a SQLite file. PostgreSQL takes any number, if each gets sessions of its own."""
    if not database.file:
        check_sessions_are_kept(database)
        yield
        return
    if reason := why_not_writable(database.file):
        raise StoreError(reason)
    try:
        database.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock = FileLock(lock_file(database.file), timeout=0, thread_local=False)
        lock.acquire()
    except Timeout:
        raise StoreError(
            "Another Fairdeal server is using it. Stop that one, or give this one its own --data-dir"
        ) from None
    except OSError as error:
        raise StoreError(f"Its folder can't be written to ({error.strerror}). Choose another with --data-dir") from None
    try:
        yield
    finally:
        lock.release()


def for_command(url: URL) -> Database:
    """Returns a database whose connections aren't taken for a server's."""
    return Database(url, "fairdeal-command")


def installed_revision(database: Database) -> str:
    """Raises `StoreError` unless a Fairdeal that is no newer than this one has been here. Creates nothing."""
    if database.file and not database.file.exists():
        raise StoreError(f"There is no such file. {_HOW_TO_FIND}")
    with database.reading() as connection:
        if not (found := schema.revision(connection)):
            raise StoreError(f"No Fairdeal server has run on it. {_HOW_TO_FIND}")
    return found


def check_is_current(database: Database) -> None:
    if not database.file:
        check_sessions_are_kept(database)
    if (found := installed_revision(database)) != schema.head():
        raise StoreError(f"It has an older schema ({found}). Start this version of the server once, which migrates it")


def running_servers(database: Database) -> int:
    if not database.file:
        with database.reading() as connection:
            return int(connection.execute(_NODES).scalar_one())
    if not lock_file(database.file).exists():
        return 0
    try:
        with FileLock(lock_file(database.file), timeout=0):
            return 0
    except Timeout:
        return 1


@contextmanager
def without_servers(database: Database) -> Iterator[None]:
    if running_servers(database):
        raise StoreError(f"A server is running on it. Stop {'the server' if database.file else 'every node'} first")
    with claimed(database):
        yield


# The pooler's other clients may hide the sharing for one turn. With a third, psycopg would prepare the statement.
_TURNS = 2


def check_sessions_are_kept(database: Database) -> None:
    """Raises `StoreError` unless each of two connections to PostgreSQL keeps a session of its own.

    Prepared statements, the settings that make a commit durable, and LISTEN all belong to a session. So a pooler that
    lends out sessions one transaction at a time, as PgBouncer can, is refused.

    A pooler that reuses its newest session gives both the same one. One that takes them in turn gives each several.
    """
    first_sessions, second_sessions = set(), set()
    with translated_errors(), database.engine.connect() as first, database.engine.connect() as second:
        for _ in range(_TURNS):
            first_sessions |= {_session_of(first), _session_of(first)}
            second_sessions |= {_session_of(second), _session_of(second)}
    if len(first_sessions) > 1 or len(second_sessions) > 1 or first_sessions == second_sessions:
        raise StoreError(
            "It is behind a connection pooler in transaction mode, such as PgBouncer, and Fairdeal needs each "
            "connection to keep its own session. Connect straight to PostgreSQL, or set the pooler's pool_mode to "
            "session"
        )


def _session_of(connection: Connection) -> int:
    """Returns the id of the process that serves one transaction."""
    with connection.begin():
        return int(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one())
