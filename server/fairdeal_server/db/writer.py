"""Commit, then reply: one thread writes all that is waiting in one transaction."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from fairdeal_server import metrics
from fairdeal_server.db import changes
from fairdeal_server.db.database import Database, DatabaseDown, QueryFailed, translated_errors
from fairdeal_server.db.outage import OutageWatch

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True, eq=False)
class BulkWrite(Generic[Item, Outcome]):
    """A write that does many items with few statements, and gives one outcome for each, in order."""

    run: Callable[[Connection, Sequence[Item]], Sequence[Outcome]]
    may_refuse: bool = False  # raising is one of its ordinary answers
    order: str | None = None  # the items' attribute by which all writers take their keys, so that none deadlock


class _Write(Struct, gc=False):
    item: Any
    future: asyncio.Future[Any]


_Batch = dict[BulkWrite[Any, Any], list[_Write]]


class Writer:
    def __init__(
        self, database: Database, on_announced: Callable[[], None], outage: OutageWatch, *, exclusive: bool = True
    ) -> None:
        self._exclusive = exclusive
        self._loop = asyncio.get_running_loop()  # asking for it costs a system call
        self._outage = outage
        self._database = database
        self._on_announced = on_announced
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: _Batch = defaultdict(list)
        self._task: asyncio.Task[None] | None = None
        self._began: float | None = None
        self.has_written = asyncio.Event()  # for one waiter, who clears it

    @property
    def busy_seconds(self) -> float:
        """How long the batch that is being written has taken so far."""
        return 0 if self._began is None else time.perf_counter() - self._began

    def add(self, bulk: BulkWrite[Item, Outcome], item: Item) -> asyncio.Future[Outcome]:
        """Returns the outcome once it is committed, or raises: `Conflict`, `DatabaseDown`, or the write's own error."""
        future: asyncio.Future[Outcome] = self._loop.create_future()
        self._waiting[bulk].append(_Write(item, future))
        if not self._task:
            self._task = asyncio.create_task(self._write_all())
        return future

    async def between_batches(self, work: Callable[[], Outcome]) -> Outcome:
        return await self._loop.run_in_executor(self._thread, work)

    async def drain(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def close(self) -> None:
        await self.drain()
        self._thread.shutdown()

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, defaultdict(list)
            writes = _put_in_order(batch)
            self._began = began = time.perf_counter()
            try:
                outcomes, announced = await self._outage.awaited(
                    self._loop.run_in_executor(self._thread, self._commit, batch)
                )
                self._outage.writes_are_failing = False
            except Exception as error:
                outcomes, announced = [error] * len(writes), False
                self._outage.writes_are_failing |= isinstance(error, DatabaseDown)
            took, self._began = time.perf_counter() - began, None
            metrics.COMMIT_SECONDS.observe(took)
            self.has_written.set()
            for write, outcome in zip(writes, outcomes, strict=True):
                if isinstance(outcome, Exception):
                    self._fail(write.future, outcome)
                elif not write.future.cancelled():
                    write.future.set_result(outcome)
            if announced:
                self._on_announced()
        self._task = None

    def _fail(self, future: asyncio.Future[Any], error: Exception) -> None:
        self._outage.queries_are_failing |= isinstance(error, QueryFailed)
        if not future.cancelled():
            future.set_exception(error)

    def _commit(self, batch: _Batch) -> tuple[list[Any], bool]:
        groups = [(bulk, [write.item for write in writes]) for bulk, writes in batch.items()]
        if len(groups) == 1 or not any(bulk.may_refuse for bulk in batch):
            # The usual batch needs no savepoints, unless a row of it is refused after all.
            try:
                with self._database.writing(exclusive=self._exclusive) as connection:
                    outcomes = [outcome for bulk, items in groups for outcome in bulk.run(connection, items)]
                    return outcomes, changes.has_announced(connection)
            except Exception as error:
                if isinstance(error, DatabaseDown) or (len(groups) == 1 and len(groups[0][1]) == 1):
                    raise
        with self._database.writing(exclusive=self._exclusive) as connection:
            outcomes = [outcome for bulk, items in groups for outcome in _isolated(connection, bulk, items)]
            return outcomes, changes.has_announced(connection)


def _put_in_order(batch: _Batch) -> list[_Write]:
    for bulk, writes in batch.items():
        if bulk.order:
            writes.sort(key=attrgetter(f"item.{bulk.order}"))
    return list(chain.from_iterable(batch.values()))


def _isolated(connection: Connection, bulk: BulkWrite[Item, Outcome], items: Sequence[Item]) -> Sequence[object]:
    """Halves the items until the ones that fail stand alone, so that they don't fail their neighbours."""
    # By hand, as SQLAlchemy names each savepoint anew and so compiles it anew.
    connection.exec_driver_sql("SAVEPOINT write")
    try:
        with translated_errors():
            outcomes = bulk.run(connection, items)
        connection.exec_driver_sql("RELEASE write")
        return outcomes
    except DatabaseDown:
        raise
    except Exception as error:
        connection.exec_driver_sql("ROLLBACK TO write")
        connection.exec_driver_sql("RELEASE write")
        if len(items) == 1:
            return [error]
    half = len(items) // 2
    return [*_isolated(connection, bulk, items[:half]), *_isolated(connection, bulk, items[half:])]
