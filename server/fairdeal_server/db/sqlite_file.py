"""Watches a SQLite database's file. SQLite itself goes on committing to one that has been deleted or cut short."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_SMALLEST_PAGE = 512


class FileDamage(NamedTuple):
    words: str
    is_total: bool = True  # nothing is left of the database


def why_not_writable(path: Path) -> str | None:
    """Names a file of this database that the present user can't write to. SQLite wouldn't say which it is."""
    for file in (Path(f"{path.resolve()}{ending}") for ending in ("", "-wal", "-shm", ".lock")):
        if os.path.isfile(file) and not os.access(file, os.R_OK | os.W_OK):  # noqa: PTH113 - it never raises
            return (
                f"This user can't write to {file}, which may be another user's. "
                "Give it to the server's user with chown, and don't delete it"
            )
    return None


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._log = Path(f"{path.resolve()}-wal")
        self.forget()

    def forget(self) -> None:
        """Forgets which file this was. Once no connection is open, it may be replaced."""
        self._inode: int | None = None
        self._has_had_log = False

    def stranded_log(self) -> Path | None:
        """Returns a write-ahead log whose file has gone.

        It may hold the newest commits, and a new file would destroy it.
        """
        return self._log if self._has_log() and not self._path.exists() else None

    def create_if_missing(self) -> None:
        """Creates the file with its first page, in one step.

        So a file that is empty has been emptied, even if the first start was killed.
        """
        if self._path.exists():
            return
        draft = Path(f"{self._path.resolve()}.new")
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("VACUUM")  # writes the first page
        draft.replace(self._path.resolve())

    def damage(self) -> FileDamage | None:
        """Returns the damage that shows without opening the file.

        Opening and closing it here would drop SQLite's locks on it.
        """
        try:
            found = self._path.stat()
        except FileNotFoundError:
            return FileDamage("Its file has been deleted or moved")
        except OSError:
            return None  # SQLite will say what is wrong
        if self._inode not in (None, found.st_ino):
            return FileDamage("Its file has been replaced while it was in use")
        self._inode = found.st_ino
        if not S_ISREG(found.st_mode):
            return None
        if not found.st_size:
            return FileDamage("Its file is empty. If this is meant to be a new installation, delete the file")
        if found.st_size % _SMALLEST_PAGE:
            is_total = found.st_size < _SMALLEST_PAGE
            return FileDamage(
                f"Its file is {'not a database' if is_total else 'damaged: the end is missing'}", is_total
            )
        return None

    def damage_after_commit(self) -> FileDamage | None:
        has_log = self._log.exists()
        has_lost_log, self._has_had_log = self._has_had_log and not has_log, has_log
        return self.damage() or (
            FileDamage(f"Its newest part, {self._log.name}, has been deleted") if has_lost_log else None
        )

    def lacks_end(self, page_size: int) -> bool:
        """Returns whether the file ends in the middle of a page, which no write-ahead log could complete."""
        return not self._has_log() and self._path.stat().st_size % page_size > 0

    def _has_log(self) -> bool:
        return self._log.exists() and self._log.stat().st_size > 0
