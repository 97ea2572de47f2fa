"""Long work is done in slices, and leaves the interpreter to the moves between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from fairdeal_server.core.chores import Chore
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


def stored_work(
    store: Store,
    throttle: Throttle,
    *,
    is_waiting: Callable[[Connection], bool],
    go_on: Callable[[Connection], None],
    subject: str,
) -> Chore:
    """Returns a chore for long work that keeps its place in the database, so that any node can go on with it.

    `is_waiting` reads whether there is any, and `go_on` writes one slice of it. Whoever adds some announces `subject`.
    """

    async def finish() -> None:
        while await store.read(is_waiting):
            async with throttle.slice():
                await store.write(go_on)

    return Chore(finish, subjects=[subject])
