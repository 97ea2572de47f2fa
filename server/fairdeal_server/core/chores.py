"""Work that happens by itself. A chore sleeps until it is due, or until something that it depends on is announced."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Iterable
from functools import partial
from typing import TypeVar

from fairdeal_server.clock import SECOND, Clock
from fairdeal_server.core.tasks import cancel
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.solver.pool import SolverFailed

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Work = Callable[[], Awaitable[object]]

REST_AFTER_FAULT_SECONDS = 5
LOOK_AT_CLOCK_SECONDS = 1  # The clock can be set, and a machine can sleep, so no timer can be relied on for longer.


class Chore:
    """Runs `work` at the start, and again when it is due, is woken, or has slept for `longest_sleep_seconds`.

    `work` returns the server's time at which it is next due, or None. A time that is past makes it run again after
    `pause_seconds`, and so does a failure. An announcement of one of `subjects` wakes it.
    """

    def __init__(
        self,
        work: Callable[[], Awaitable[int | None]],
        *,
        subjects: Collection[str] = (),
        pause_seconds: float = 0.5,
        longest_sleep_seconds: float = 300,
        waits_for_solver: bool = False,
    ) -> None:
        self.work = work
        self.waits_for_solver = waits_for_solver
        self._subjects = (*subjects, changes.CLOCK, changes.CLOCK_SET_BACK)  # Those two change stored times.
        self._pause_seconds = pause_seconds
        self._longest_sleep_seconds = longest_sleep_seconds
        self._due_ms: float = math.inf
        self._turn = asyncio.Lock()
        self._is_woken = asyncio.Event()
        self.wake()

    def wake(self) -> None:
        self._is_woken.set()

    def wake_if_changed(self, changed: Changes) -> None:
        if any(map(changed.include, self._subjects)):
            self.wake()

    def wake_if_due(self, now: Clock) -> None:
        if self._due_ms <= now():
            self.wake()

    async def run_if_due(self, now: Clock) -> None:
        async with self._turn:
            self.wake_if_due(now)
            if not self._is_woken.is_set():
                return
            self._is_woken.clear()  # before the work, so that a change made meanwhile isn't missed
            self._due_ms = math.inf
            try:
                due_ms = await self.work()
            except BaseException:
                self.wake()
                raise
            if due_ms is not None:
                self._due_ms = due_ms

    async def sleep(self, now: Clock) -> None:
        await asyncio.sleep(self._pause_seconds)
        try:
            async with asyncio.timeout(min(self._longest_sleep_seconds, (self._due_ms - now()) / SECOND)):
                await self._is_woken.wait()
        except TimeoutError:
            self.wake()


class Chores:
    """Runs a node's chores, and the work that repeats at a fixed pace."""

    def __init__(self, now: Clock) -> None:
        self._now = now
        self._chores: list[Chore] = []
        self._tasks: list[asyncio.Task[None]] = []

    def start(self, chore: Chore) -> None:
        if not self._chores:
            self.every(LOOK_AT_CLOCK_SECONDS, self._wake_those_due)
        self._chores.append(chore)
        self.repeat(partial(chore.run_if_due, self._now), partial(chore.sleep, self._now), name=repr(chore.work))

    def every(self, seconds: float, work: Work) -> None:
        self.repeat(work, partial(asyncio.sleep, seconds))

    def repeat(self, work: Work, wait: Work, *, name: str = "") -> None:
        self._tasks.append(asyncio.create_task(_repeat(work, wait, name or repr(work))))

    def on_change(self, changed: Changes) -> None:
        for chore in self._chores:
            chore.wake_if_changed(changed)

    async def stop(self) -> None:
        await cancel(*self._tasks)

    async def _wake_those_due(self) -> None:
        for chore in self._chores:
            chore.wake_if_due(self._now)


async def for_each(items: Iterable[Item], work: Callable[[Item], Awaitable[object]]) -> None:
    """Goes on past an item that fails. The failures are raised at the end, each naming its item."""
    failures = []
    for item in items:
        try:
            await work(item)
        except DatabaseDown:
            raise
        except Exception as failure:
            failure.add_note(f"It failed on {item}")
            failures.append(failure)
    if failures:
        raise ExceptionGroup("some items failed, and the others were done", failures)


async def _repeat(work: Work, wait: Work, name: str) -> None:
    while True:
        try:
            await work()
        except DatabaseDown:
            pass  # the store has logged it
        except SolverFailed:
            await asyncio.sleep(REST_AFTER_FAULT_SECONDS)  # whoever asked it has noted the trouble
        except Exception:
            log.exception("a chore failed, and will be tried again", extra={"chore": name})
            await asyncio.sleep(REST_AFTER_FAULT_SECONDS)
        await wait()
