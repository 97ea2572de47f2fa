"""Marks a database as in use by a server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from fairdeal_server.db.database import Database, StoreError


def lock_file(file: Path) -> Path:
    # Resolved, so that a link to the file is the same file.
    return Path(f"{file.resolve()}.lock")


@contextmanager
def claimed(database: Database) -> Iterator[None]:
    """Makes a SQLite file if it is missing, and keeps other servers off it. PostgreSQL takes any number of them."""
    if not database.file:
        yield
        return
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
        if not database.file.exists():
            database.file.touch(0o600)
        yield
    finally:
        lock.release()
