"""Copies SQLite's write-ahead log into its file, beside the writer.

SQLite would do that itself within a commit, and every waiting move would wait for it: for a thousand pages as a rule,
and after a backup for all that was written meanwhile.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from sqlalchemy import Connection

from fairdeal_server.db.database import Database
from fairdeal_server.db.writer import Writer

SECONDS = 0.25  # from one look to the next
WRITES = 400  # are worth a checkpoint
# In pages.
LONG_LOG = 4000  # it starts over if that hardly keeps the writer waiting
LONGEST_LOG = 16_000  # it starts over even if the writer has to wait for readers, or for a slow disk
_SHORT_REST = 300

_WAIT_FOR_READERS_MS = 200


class Progress(NamedTuple):
    pages: int
    copied: int


class Checkpoints:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._writes_copied = self._pages_copied = 0
        database.leave_checkpoints_to_caller()

    async def copy_what_is_new(self) -> None:
        if (writes := self._writer.writes) < self._writes_copied + WRITES:
            return
        progress = await self._in_own_thread()
        # A long reader, such as a backup, stops the copying, and is no use waiting for.
        has_advanced, self._pages_copied = progress.copied != self._pages_copied, progress.copied
        if progress.pages > LONG_LOG:
            # The log starts over only when all of it is copied, which never happens beside a writer that is busy.
            caught_up = await self._in_own_thread()
            if progress.pages > LONGEST_LOG and has_advanced:
                progress = await self._writer.between_batches(self._start_over)
            elif caught_up.pages - min(progress.copied, caught_up.copied) < _SHORT_REST:
                progress = await self._writer.between_batches(self._copy)
        if progress.copied == progress.pages:
            self._writes_copied = writes

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    async def _in_own_thread(self) -> Progress:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._copy)

    def _copy(self) -> Progress:
        """As far as no reader still needs the file as it was."""
        with self._database.outside_transactions() as connection:
            return _checkpoint(connection, "PASSIVE")

    def _start_over(self) -> Progress:
        with self._database.outside_transactions() as connection:
            usual_ms = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_WAIT_FOR_READERS_MS}").close()
            try:
                return _checkpoint(connection, "RESTART")
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={usual_ms}").close()


def _checkpoint(connection: Connection, mode: str) -> Progress:
    _, pages, copied = connection.exec_driver_sql(f"PRAGMA wal_checkpoint({mode})").one()
    return Progress(pages, copied)
