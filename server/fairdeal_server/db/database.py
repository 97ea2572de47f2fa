"""Connections and transactions, alike on SQLite and PostgreSQL. Everything here blocks."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

from fairdeal_server.db import changes
from fairdeal_server.settings import expanded

# PostgreSQL's advisory lock that gives the nodes what SQLite gives its processes: one writer at a time.
WRITE_LOCK = 0x46_44_45_41_4C
READER_THREADS = 3

_POSTGRES_CONNECTION = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
    "application_name": "fairdeal",
    "client_encoding": "utf8",
}


class StoreError(Exception):
    """The database can't be used as it is. The message is for the organiser."""


class DatabaseDown(StoreError):
    """A transaction failed for a reason that may pass. If it was a write, it may or may not have been committed."""


class Conflict(Exception):
    """A key or a constraint refused a write: someone else got there first."""


def database_url(database: str | None, data_dir: Path) -> URL:
    """Takes `postgresql://…`, `sqlite:///…` or a file's path. With none of them, the file in the data folder."""
    if not database or "://" not in database:
        return URL.create("sqlite", database=str(expanded(database or data_dir / "fairdeal.db").absolute()))
    try:
        url = make_url(database)
    except (exc.ArgumentError, ValueError):
        raise StoreError("The database URL can't be read. It looks like postgresql://user@host/name") from None
    kind = url.get_backend_name().lower()
    if kind in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite":
        raise StoreError(f"Fairdeal runs on postgresql:// and sqlite:/// databases, not on {kind}://")
    if url.database in (None, "", ":memory:"):
        raise StoreError("A SQLite database needs a file, as in sqlite:///fairdeal.db")
    return database_url(url.database, data_dir)


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        options: dict[str, Any] = {"isolation_level": None, "timeout": 5}
        if not self.file:
            options = {name: value for name, value in _POSTGRES_CONNECTION.items() if name not in url.query}
        # Parameters hold seeds and hashes, which must stay out of logged errors.
        self.engine = create_engine(url, connect_args=options, pool_size=READER_THREADS + 2, hide_parameters=True)
        event.listen(self.engine, "connect", _prepare_sqlite if self.file else _prepare_postgres)
        self._sockets: WeakSet[Any] = WeakSet()
        if not self.file:
            event.listen(self.engine, "connect", lambda connection, _: self._sockets.add(connection), insert=True)

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction that sees one snapshot."""
        with translated_errors(), self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection
            # psycopg forgets its prepared statements on a rollback.
            connection.commit()

    @contextmanager
    def writing(self, *, alone: bool = True) -> Iterator[Connection]:
        """A transaction that is durable when the block ends.

        It runs alone, so it may read and then write. One that only inserts moves needn't, as their key
        settles everything, and on PostgreSQL it then waits for no other.
        """
        with translated_errors(), self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
            with changes.gathered(connection):
                yield connection
            connection.commit()

    def cut_connections(self) -> None:
        """Frees the threads that wait for a PostgreSQL that is frozen, and so never closes its end."""
        for connection in list(self._sockets):
            # The driver's error for a connection that is closed already can't be named without importing it.
            with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as copy:
                copy.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        raise Conflict(_reason(error)) from None
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise DatabaseDown(_reason(error)) from None


def _reason(error: exc.SQLAlchemyError) -> str:
    # PostgreSQL's further lines quote the row.
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    # Otherwise one byte that isn't text fails every query that meets its row.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")


def _prepare_postgres(connection: Any, _: object) -> None:
    # A node that freezes while it holds the write lock must not stop the others for good.
    connection.execute("SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '10s'")
    connection.commit()
