"""Long work is done in slices, and leaves the interpreter to the moves between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from fairdeal_server.db.store import Store

REST_SECONDS = 0.001
LONGEST_REST_SECONDS = 0.2


async def pause_for_moves() -> None:
    """Pauses long work for a moment, so that moves get in.

    A sleep of no length wouldn't do: the loop would keep the interpreter's lock, which the writer's thread has to
    regain after every call into the database.
    """
    await asyncio.sleep(REST_SECONDS)


class Throttle:
    """For work that nobody waits for. All of it together takes a third of the time, one slice after another."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def slice(self) -> AsyncIterator[None]:
        async with self._turn:
            began = time.perf_counter()
            yield
            await asyncio.sleep(min(LONGEST_REST_SECONDS, 2 * (time.perf_counter() - began)))


class StoredWork:
    """Long work that keeps its place in the database, so that any node can go on with it after an interruption.

    `is_waiting` reads whether there is any, and `go_on` writes one slice of it.
    """

    def __init__(
        self,
        store: Store,
        throttle: Throttle,
        *,
        is_waiting: Callable[[Connection], bool],
        go_on: Callable[[Connection], None],
    ) -> None:
        self._store = store
        self._throttle = throttle
        self._is_waiting = is_waiting
        self._go_on = go_on
        self._wakings, self._wakings_seen = 1, 0

    def wake(self) -> None:
        """Has `finish` look for work again."""
        self._wakings += 1

    async def finish(self) -> None:
        if (wakings := self._wakings) > self._wakings_seen:
            while await self._store.read(self._is_waiting):
                async with self._throttle.slice():
                    await self._store.write(self._go_on)
            self._wakings_seen = wakings
