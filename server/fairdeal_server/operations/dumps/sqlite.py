"""Backing up and restoring a SQLite database."""

import os
import shutil
import sys
from pathlib import Path

from sqlalchemy import URL, inspect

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


def dump(database: Database, draft: Path) -> None:
    # One snapshot that holds up no writer. A copy of the file would miss what is still in the write-ahead log.
    with translated_errors(), database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))


def check(file: Path) -> None:
    if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
        raise BadBackup(f"is a database in use, whose newest moves are in {log.name}. Run `backup` on it first")
    # Immutable, so that nothing is written beside a backup, which may lie on a read-only disk.
    backup = Database(URL.create("sqlite", database=file.resolve().as_uri(), query={"immutable": "1", "uri": "true"}))
    try:
        with backup.reading() as connection:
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


def load(backup: Path, file: Path, aside: Path | None) -> None:
    """What was in `file`, readable or not, is renamed to `aside`."""
    file = file.resolve()
    with drafted(file) as draft:
        shutil.copyfile(backup, draft)
        _give_to_folders_owner(draft, lock_file(file))
        for suffix in ("", *SIDE_FILES):
            old = Path(f"{file}{suffix}")
            if aside and old.exists():
                old.rename(f"{aside}{suffix}")
            else:
                old.unlink(missing_ok=True)


def _give_to_folders_owner(*files: Path) -> None:
    """After `sudo fairdeal-server restore`, the server's own user must still be able to open them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        for file in filter(Path.exists, files):
            folder = file.parent.stat()
            os.chown(file, folder.st_uid, folder.st_gid)
