"""The database as the event loop uses it: reads in a few threads, and every write through a batching writer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from fairdeal_server.db import changes
from fairdeal_server.db.database import READER_THREADS, Database, DatabaseDown
from fairdeal_server.db.outage import OutageWatch
from fairdeal_server.db.writer import Bulk, Writer

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.has_changes = asyncio.Event()
        self.outage = OutageWatch(database)
        self.writer = Writer(database, self.has_changes.set, self.outage)
        # PostgreSQL can write two things at once, so there moves don't queue behind starts and results.
        self.move_writer = self.writer if database.file else Writer(database, self.has_changes.set, self.outage)
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Outcome],
        *args: Arguments.args,
        **kw: Arguments.kwargs,
    ) -> Outcome:
        def run() -> Outcome:
            with self.database.reading() as connection:
                return query(connection, *args, **kw)

        return await self.outage.awaited(asyncio.get_running_loop().run_in_executor(self._readers, run))

    async def write(
        self, job: Callable[Concatenate[Connection, Arguments], Outcome], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Outcome:
        """Runs the job with no other write beside it. If it raises, nothing of it is kept."""
        once: Bulk[None, Outcome] = Bulk(lambda connection, _: [job(connection, *args, **kw)], may_refuse=True)
        return await self.writer.add(once, None)

    async def is_working(self) -> bool:
        """Reads can go on when writes fail, as on a full disk. So after a failed write, another is tried."""
        try:
            if self.outage.writes_are_failing:
                await self.write(changes.announce, "health")
            await self.read(changes.newest)
        except DatabaseDown:
            return False
        return True

    async def drain(self) -> None:
        await asyncio.gather(self.writer.drain(), self.move_writer.drain())

    async def close(self) -> None:
        await asyncio.gather(self.writer.close(), self.move_writer.close())
        self.database.cut_connections()
        await asyncio.to_thread(self._readers.shutdown, cancel_futures=True)
        self.database.close()
