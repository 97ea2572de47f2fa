"""Backing up and restoring a SQLite database."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any

from sqlalchemy import URL, Connection, inspect

from fairdeal_server.db import schema
from fairdeal_server.db.database import (
    Database,
    DatabaseDamaged,
    DatabaseDown,
    QueryFailed,
    StoreError,
    translated_errors,
)
from fairdeal_server.db.server_lock import lock_file
from fairdeal_server.operations.dumps.files import BadBackup, drafted

# SQLite reads these as part of the database beside them.
SIDE_FILES = ("-wal", "-shm", "-journal")


def dump(database: Database, draft: Path, stop: Event | None = None) -> None:
    # One snapshot that holds up no writer. A copy of the file would miss what is still in the write-ahead log.
    with translated_errors(), database.engine.connect() as connection, _interruptible(connection, stop):
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))


def check(file: Path, stop: Event | None = None) -> None:
    if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
        raise BadBackup(f"is a database in use, whose newest moves are in {log.name}. Run `backup` on it first")
    # Immutable, so that nothing is written beside a backup, which may lie on a read-only disk.
    backup = Database(URL.create("sqlite", database=file.resolve().as_uri(), query={"immutable": "1", "uri": "true"}))
    try:
        with backup.reading() as connection, _interruptible(connection, stop):
            if (verdict := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
                raise BadBackup(f"is damaged: {' '.join(str(verdict).split())}")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise BadBackup("is damaged: some of its rows have lost their parents")
            pages, size = (connection.exec_driver_sql(f"PRAGMA page_{n}").scalar_one() for n in ("count", "size"))
            if file.stat().st_size < pages * size:
                raise BadBackup("is damaged: its end is missing")
            if not inspect(connection).has_table("moves") or not schema.revision(connection):
                raise BadBackup("is a SQLite database, but not Fairdeal's")
    except DatabaseDamaged:
        raise BadBackup("is damaged") from None
    except (DatabaseDown, QueryFailed, UnicodeError) as error:
        raise BadBackup(f"is damaged: {error}") from None
    except StoreError:
        raise BadBackup("was made by a newer Fairdeal. Upgrade Fairdeal first") from None
    finally:
        backup.close()


def has_data(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


@contextmanager
def loaded(backup: Path, database: Database, aside: Path | None) -> Iterator[Connection]:
    """Yields a transaction on a migrated copy of the backup, which takes the database's place when the block ends.

    The old database, readable or not, is first copied to `aside`. It stays whole and in its place until one rename
    replaces it, so an interruption at any moment leaves either the old database or the new.
    """
    assert database.file
    file = database.file.resolve()
    with drafted(file) as draft:
        shutil.copyfile(backup, draft)
        with closing(Database(URL.create("sqlite", database=str(draft)))) as restored:
            schema.migrate(restored)
            with restored.writing() as connection:
                yield connection
            _empty_log(restored)
        if aside:
            with suppress(DatabaseDamaged):  # then its log is copied with it
                _empty_log(database)
        database.close()
        if aside:
            _copy_with_side_files(file, aside)
        for suffix in SIDE_FILES:  # SQLite would apply them to the new file
            Path(f"{file}{suffix}").unlink(missing_ok=True)
        _give_to_folders_owner(draft, lock_file(file), folder=file.parent)


def put_back(backup: Path | None, file: Path) -> None:
    """Replaces a stopped server's database with the backup, unmigrated, or with nothing. The old one isn't kept."""
    for suffix in SIDE_FILES:
        Path(f"{file.resolve()}{suffix}").unlink(missing_ok=True)
    if not backup:
        file.unlink(missing_ok=True)
        return
    with drafted(file.resolve()) as draft:
        shutil.copyfile(backup, draft)


@contextmanager
def _interruptible(connection: Connection, stop: Event | None) -> Iterator[None]:
    """Makes the connection's statements fail soon after `stop` is set."""
    driver: Any = connection.connection.driver_connection
    driver.set_progress_handler(stop.is_set if stop else None, 100_000)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


def _empty_log(database: Database) -> None:
    """Moves all that the write-ahead log holds into the file, which is then whole without it."""
    with database.outside_transactions() as connection:
        is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    if is_busy:
        raise StoreError("Another program is using it, so nothing was restored. Try again when that has finished")


def _copy_with_side_files(file: Path, copy: Path) -> None:
    for suffix in (*SIDE_FILES, ""):  # the main file comes last, so that it is never there without the others
        if has_data(part := Path(f"{file}{suffix}")):
            with drafted(Path(f"{copy}{suffix}")) as draft:
                shutil.copyfile(part, draft)
                _give_to_folders_owner(draft, folder=file.parent)


def _give_to_folders_owner(*files: Path, folder: Path) -> None:
    """Hands the files to the folder's owner.

    After `sudo fairdeal-server restore`, the server's own user must still be able to open them.
    """
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        for file in filter(Path.exists, files):
            os.chown(file, owner.st_uid, owner.st_gid)
