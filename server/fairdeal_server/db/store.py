"""The database as the event loop uses it: reads in a few threads, and every write through a batching writer."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, false, insert, select

from fairdeal_server.db import changes
from fairdeal_server.db.database import READER_THREADS, Database, DatabaseDamaged, StoreError
from fairdeal_server.db.notifications import STORED, Notifications
from fairdeal_server.db.outage import OutageWatch
from fairdeal_server.db.tables import metadata
from fairdeal_server.db.writer import BulkWrite, Writer

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")

SLOW_WRITE_SECONDS = 0.25
CHECKPOINT_SECONDS = 1  # after a write


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.has_changes = asyncio.Event()
        self.outage = OutageWatch(database)
        self.notifications = None if database.file else Notifications()
        self.writer = Writer(database, self._on_announced, self.outage)
        self.move_writer = self.writer
        if not database.file:
            # PostgreSQL can write two things at once, so there moves don't queue behind starts and results.
            self.move_writer = Writer(database, self._on_announced, self.outage, exclusive=False)
        self._has_made_checkpoint = False
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")
        self._checker = ThreadPoolExecutor(1, "checker")

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Outcome],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Outcome:
        def run() -> Outcome:
            with self.database.reading() as connection:
                return query(connection, *args, **kw)

        return await self.outage.awaited(
            asyncio.get_running_loop().run_in_executor(self._readers, copy_context().run, run)
        )

    async def write(
        self, job: Callable[Concatenate[Connection, Arguments], Outcome], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Outcome:
        """Runs the job with no other write beside it. If it raises, nothing of it is kept."""
        once: BulkWrite[None, Outcome] = BulkWrite(
            lambda connection, _: [job(connection, *args, **kw)], may_refuse=True
        )
        return await self.writer.add(once, None)

    async def try_out(self) -> None:
        """Raises what a player would meet. Reads can go on when writes fail, so after a failure, writes are tried."""
        await self.read(self._try_reading)
        if self.outage.writes_are_failing or self.outage.queries_are_failing:
            await self.write(_try_every_table)
            self.outage.queries_are_failing = False

    def _on_announced(self) -> None:
        self.has_changes.set()
        if self.notifications:
            self.notifications.add([STORED])

    def _try_reading(self, connection: Connection) -> None:
        self.database.look_at_file()
        changes.newest(connection)

    async def checkpoint(self) -> None:
        """Copies SQLite's write-ahead log into its file, between two batches of writes."""
        self._has_made_checkpoint = True
        await self.writer.between_batches(self.database.checkpoint)

    async def wait_until_checkpoint_is_due(self) -> None:
        await self.writer.has_written.wait()
        await asyncio.sleep(CHECKPOINT_SECONDS)
        self.writer.has_written.clear()

    async def check_file(self) -> None:
        """Checks a SQLite file for damage, in a thread of its own and with no time limit, as that can take long."""
        given_up = threading.Event()
        checking = self._checker.submit(self.database.check_file, given_up.is_set)
        try:
            await asyncio.wrap_future(checking)
        except DatabaseDamaged as damage:
            self.outage.note_damage(damage)
        finally:
            given_up.set()

    def has_slow_write(self) -> bool:
        return max(self.writer.busy_seconds, self.move_writer.busy_seconds) > SLOW_WRITE_SECONDS

    async def drain(self) -> None:
        await asyncio.gather(self.writer.drain(), self.move_writer.drain())

    async def close(self) -> None:
        await self.drain()
        # SQLite makes a last checkpoint by itself only if no other process, such as a command, has the file open.
        if self._has_made_checkpoint:
            with suppress(StoreError):
                await self.checkpoint()
        await asyncio.gather(self.writer.close(), self.move_writer.close())
        self.database.cut_connections()
        await asyncio.to_thread(self._readers.shutdown, cancel_futures=True)
        await asyncio.to_thread(self._checker.shutdown, cancel_futures=True)
        self.database.close()


def _try_every_table(connection: Connection) -> None:
    """Inserts no row, which still takes every column and the right to write. The announcement takes room on disk."""
    for table in metadata.sorted_tables:
        connection.execute(insert(table).from_select(list(table.c), select(table).where(false())))
    changes.announce(connection, "health")
