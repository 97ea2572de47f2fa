"""Long work is done in slices, and leaves the interpreter to the moves between them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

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
