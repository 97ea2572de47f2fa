"""Connections and transactions, alike on SQLite and PostgreSQL. Everything here blocks."""

import re
import socket
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url

from fairdeal_server.db import changes
from fairdeal_server.db.diagnosis import Failure, diagnose
from fairdeal_server.db.sqlite_file import OLDEST_SQLITE, FileDamage, SqliteFile
from fairdeal_server.paths import expanded

READER_THREADS = 3
WRITE_LOCK = 0x46_44_45_41_4C  # the key of the advisory lock by which writes take turns on PostgreSQL
LOCK_SECONDS = 10  # how long a write waits for its turn on PostgreSQL
KEPT_LOG_BYTES = 32 * 2**20  # SQLite's write-ahead log shrinks to this when it starts over
HOW_TO_RESTORE = "To go back to a backup, stop the server and run `fairdeal-server restore FILE --force`"

_POSTGRES_CONNECTION = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# What we rely on, whatever the database's defaults are. Any `synchronous_commit` but off is durable, and is kept.
POSTGRES_SESSION = f"""
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '30s';
    SET lock_timeout = '{LOCK_SECONDS}s';
    SELECT set_config(name, 'on', false) FROM pg_settings WHERE name = 'synchronous_commit' AND setting = 'off';
    SELECT set_config(name, '0', false) FROM pg_settings
    WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_session_timeout')
"""
_UNREADABLE_URL = (
    "The database URL can't be read. It looks like postgresql://user@host/name. In a password, write @ as %40"
)
_MEANT_AS_URL = re.compile(r":[^\\/@:]+@|\bpassword *=")
# A password ends at its first @, so the rest of it would be taken for the host, and shown.
_STRAY_AT = re.compile(r"[^:]*://[^:/]*:(?:[^@]*@(?![^@/?]*/[^@?]*\?)[^@]*@|[^@]*[?&]\w*password=[^@]*@)")


class StoreError(Exception):
    """The database can't be used as it is. The message is for the organiser."""


class DatabaseDown(StoreError):
    """A transaction failed for a reason that may pass. If it was a write, it may or may not have been committed."""


class DatabaseDamaged(DatabaseDown):
    """Work stops as in an outage, but waiting won't mend it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason}. {HOW_TO_RESTORE}")
        self.reason = reason


class DatabaseGone(DatabaseDamaged):
    """Nothing of it is left in its file."""


class QueryFailed(StoreError):
    """The database works, and refuses a statement: a fault of our own, or of how the database was set up."""


class Conflict(Exception):
    """A key or a constraint refused a write: someone else got there first."""


def database_url(database: str | None, data_dir: Path) -> URL:
    """Takes `postgresql://…`, `sqlite:///…` or a file's path. With none of them, the file in the data folder."""
    if database and (_STRAY_AT.match(database) if "://" in database else _MEANT_AS_URL.search(database)):
        raise StoreError(_UNREADABLE_URL)
    if not database or "://" not in database:
        return URL.create("sqlite", database=str(expanded(database or data_dir / "fairdeal.db").absolute()))
    try:
        url = make_url(database)
    except (exc.ArgumentError, ValueError):
        raise StoreError(_UNREADABLE_URL) from None
    kind = url.get_backend_name().lower()
    if kind in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if kind != "sqlite":
        raise StoreError(f"Fairdeal runs on postgresql:// and sqlite:/// databases, not on {kind}://")
    if url.database in (None, "", ":memory:"):
        raise StoreError("A SQLite database needs a file, as in sqlite:///fairdeal.db")
    return database_url(url.database, data_dir)


class Database:
    def __init__(self, url: URL, application_name: str = "fairdeal") -> None:
        self.url = url
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.damage: DatabaseDamaged | None = None  # a SQLite file that is found damaged is used no further
        self._watched = SqliteFile(self.file) if self.file and "uri" not in url.query else None
        self._sockets: WeakSet[Any] = WeakSet()
        self._turn = threading.Lock()
        self._options: dict[str, Any] = {"isolation_level": None, "timeout": 5}
        if not self.file:
            self._options = {name: value for name, value in _POSTGRES_CONNECTION.items() if name not in url.query}
            self._options |= {"application_name": application_name, "client_encoding": "utf8"}
        elif sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StoreError(
                f"Fairdeal needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use another Python, such as conda-forge's or uv's, or use PostgreSQL"
            )
        try:
            self.engine = create_engine(
                url,
                connect_args=self._options,
                isolation_level=None if self.file else "READ COMMITTED",
                pool_size=READER_THREADS + 2,
                # SQLite forgets a connection's pages when another writes, so the writer should get the same one again.
                pool_use_lifo=True,
                hide_parameters=True,  # they hold seeds and hashes, which must stay out of logged errors
            )
        except (exc.ArgumentError, ValueError):
            raise StoreError(_UNREADABLE_URL) from None
        event.listen(self.engine, "connect", _prepare_sqlite if self.file else _prepare_postgres)
        if self.file:
            # SQLite would make a missing file anew, and delete the write-ahead log of an empty one.
            event.listen(self.engine, "do_connect", lambda *_: self.look_at_file())
        else:
            event.listen(self.engine, "connect", lambda connection, _: self._sockets.add(connection), insert=True)

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))

    def libpq_parameters(self) -> dict[str, Any]:
        """Returns the URL as the engine reads it, for whatever else connects to this PostgreSQL."""
        parameters = {**self.engine.dialect.create_connect_args(self.url)[1], **self._options}
        parameters.pop("context", None)  # SQLAlchemy's adapters for psycopg
        return parameters

    def create_if_missing(self) -> None:
        if self._watched and (log := self._watched.stranded_log()):
            raise StoreError(
                f"Its file is missing, but its newest part, {log.name}, is still there. Put the file back beside it. "
                f"If this is meant to be a new installation, delete {log.name} too"
            )
        try:
            if self._watched:
                self._watched.create_if_missing()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Its file can't be made: {getattr(error, 'strerror', error)}") from None

    def look_at_file(self) -> None:
        """Raises `DatabaseDamaged` if a SQLite file has been deleted, replaced or cut short."""
        with self._guarded():
            _raise_if(self._watched.damage() if self._watched else None)

    def check_file(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Reads every page of a SQLite file, and raises `DatabaseDamaged` if its structure is broken."""
        if not self._watched:
            return
        self.look_at_file()
        with self.reading() as connection:
            driver: Any = connection.connection.driver_connection
            connection.exec_driver_sql("PRAGMA shrink_memory")  # or it would check the pages that it remembers
            driver.set_progress_handler(should_stop, 100_000)
            try:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
            finally:
                driver.set_progress_handler(None, 0)
            if verdict != "ok":
                raise DatabaseDamaged(f"Its file is damaged ({verdict.splitlines()[-1]})")
            if self._watched.lacks_end(connection.exec_driver_sql("PRAGMA page_size").scalar_one()):
                raise DatabaseDamaged("Its file is damaged: the end is missing")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Opens a transaction that sees one snapshot."""
        with self._guarded(), self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection
            # psycopg forgets its prepared statements on a rollback.
            connection.commit()

    @contextmanager
    def writing(self, *, exclusive: bool = True) -> Iterator[Connection]:
        """Opens a transaction that is durable when the block ends.

        Exclusive writes take turns, on every node, so each may read, decide and then write. On PostgreSQL a write that
        relies only on unique keys can run beside them. SQLite has one writer at a time anyway.
        """
        turn = self._turn_to_lock() if exclusive and not self.file else nullcontext()
        with self._guarded(), turn, self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
            with changes.gathered(connection):
                yield connection
            connection.commit()
            _raise_if(self._watched.damage_after_commit() if self._watched else None)

    @contextmanager
    def outside_transactions(self) -> Iterator[Connection]:
        """Opens a SQLite connection with no transaction, as its driver begins none by itself."""
        with self._guarded(), self.engine.connect() as connection:
            yield connection

    def checkpoint(self) -> None:
        """Copies SQLite's write-ahead log into its file, as far as no reader still needs the file as it was.

        This replaces SQLite's own checkpoints for safety, and is no faster. Before 3.51.3, a checkpoint that runs
        beside a writer can lose commits (sqlite.org/wal.html#walresetbug). So it holds the write lock, which keeps
        out a command in another process too. The modes FULL, RESTART and TRUNCATE are no substitute: they ask for that
        lock, but carry on without it if they can't get it.
        """
        self.look_at_file()
        with self.writing(), self.outside_transactions() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    def cut_connections(self) -> None:
        """Frees the threads that wait for a PostgreSQL that is frozen, and so never closes its end."""
        for connection in list(self._sockets):
            # The driver's error for a connection that is closed already can't be named without importing it.
            with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as copy:
                copy.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.engine.dispose()
        self.damage = None
        if self._watched:
            self._watched.forget()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        if self.damage:
            raise type(self.damage)(self.damage.reason)
        try:
            with translated_errors():
                yield
        except DatabaseDamaged as damage:
            if self._watched:
                # SQLite's own word for a file that was emptied or deleted is less clear.
                self.damage = self.damage or _damage_for(self._watched.damage()) or damage
                raise type(self.damage)(self.damage.reason) from None
            raise

    @contextmanager
    def _turn_to_lock(self) -> Iterator[None]:
        """Lets one thread at a time ask for the write lock. Otherwise a node that froze would be waited for twice."""
        if not self._turn.acquire(timeout=LOCK_SECONDS):
            raise DatabaseDown("another write is taking too long")
        try:
            yield
        finally:
            self._turn.release()


def _damage_for(reason: FileDamage | None) -> DatabaseDamaged | None:
    if not reason:
        return None
    return DatabaseGone(reason.words) if reason.is_total else DatabaseDamaged(reason.words)


def _raise_if(reason: FileDamage | None) -> None:
    if damage := _damage_for(reason):
        raise damage


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except exc.TimeoutError as error:
        raise DatabaseDown(first_line(error)) from None
    except exc.DBAPIError as error:
        reason = first_line(error.orig)
        match diagnose(error):
            case Failure.CONFLICT:
                raise Conflict(reason) from None
            case Failure.OUTAGE:
                raise DatabaseDown(reason) from None
            case Failure.DAMAGE:
                raise DatabaseDamaged(f"It is damaged ({reason})") from None
            case Failure.NO_DATABASE:
                raise DatabaseGone("Its file is not a database, or is damaged") from None
        raise QueryFailed(reason).with_traceback(error.__traceback__) from None


def first_line(error: object) -> str:
    # PostgreSQL's further lines quote the row.
    return str(error).strip().partition("\n")[0]


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync leaves the commit in the disk's cache
    connection.execute("PRAGMA foreign_keys=ON")
    # Otherwise each batch of moves copies the pages that it changes to a temporary file, in case it is refused.
    connection.execute("PRAGMA temp_store=MEMORY")
    # A commit's own checkpoint would run beside the next writer: see `checkpoint`. The last connection to close
    # still makes one, and locks the whole file for that.
    connection.execute("PRAGMA wal_autocheckpoint=0")
    connection.execute(f"PRAGMA journal_size_limit={KEPT_LOG_BYTES}")
    # Otherwise one byte that isn't text fails every query that meets its row.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")


def _prepare_postgres(connection: Any, _: object) -> None:
    connection.execute(POSTGRES_SESSION)
    connection.commit()
