"""Copies SQLite's write-ahead log into its file every second, so that the file of an idle server holds everything.

No checkpoint may run beside a writer: before 3.51.3, SQLite can then lose commits (sqlite.org/wal.html#walresetbug).
So no connection makes checkpoints by itself, and this makes them while it holds the write lock, which keeps out a
command in another process too. The modes FULL, RESTART and TRUNCATE are no substitute. They ask for that lock, but
carry on without it if they can't get it.
"""

from collections.abc import Callable
from typing import NamedTuple

from fairdeal_server.db.database import Database
from fairdeal_server.db.writer import Writer

SECONDS = 1
LONGEST_LOG = 16_000  # pages. Beyond it, the writer waits for the readers, so that the log can start over


class Progress(NamedTuple):
    pages: int
    copied: int


class Checkpoints:
    def __init__(self, database: Database, writer: Writer, wait_for_reads: Callable[[], None]) -> None:
        self._database = database
        self._writer = writer
        self._wait_for_reads = wait_for_reads
        self._pages_copied = 0
        self.have_begun = False  # so the database has been opened, and is ours to write to

    async def copy_what_is_new(self) -> None:
        self.have_begun = True
        await self._writer.between_batches(self._copy_under_write_lock)

    def _copy_under_write_lock(self) -> None:
        self._database.look_at_file()
        with self._database.writing():
            progress = self._copy()
            # A long reader, such as a backup, stops the copying altogether, and is no use waiting for.
            if progress.pages > LONGEST_LOG and progress.copied != self._pages_copied:
                # The next write starts the log over only if all of it is copied, and nobody is still reading from it.
                self._wait_for_reads()
                progress = self._copy()
                self._wait_for_reads()
            self._pages_copied = progress.copied

    def _copy(self) -> Progress:
        """Copies as far as no reader still needs the file as it was. That takes a connection with no transaction."""
        with self._database.outside_transactions() as connection:
            _, pages, copied = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
        return Progress(pages, copied)
