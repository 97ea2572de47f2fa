"""Work that happens by itself. A chore looks at the injected clock often, so a jump in time misleads none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from fairdeal_server.core.tasks import cancel
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.solver.pool import SolverFailed

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Work = Callable[[], Awaitable[object]]

REST_AFTER_FAULT_SECONDS = 5


class Chore(NamedTuple):
    seconds: float  # from the end of one run to the next
    work: Work


class Chores:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    def every(self, seconds: float, work: Work) -> None:
        self.repeat(work, partial(asyncio.sleep, seconds))

    def repeat(self, work: Work, wait: Work) -> None:
        self._tasks.append(asyncio.create_task(_repeat(work, wait)))

    async def stop(self) -> None:
        await cancel(*self._tasks)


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


async def _repeat(work: Work, wait: Work) -> None:
    while True:
        try:
            await work()
        except DatabaseDown:
            pass  # the store has logged it
        except SolverFailed:
            await asyncio.sleep(REST_AFTER_FAULT_SECONDS)  # whoever asked it has noted the trouble
        except Exception:
            log.exception("a chore failed, and will be tried again", extra={"chore": repr(work)})
            await asyncio.sleep(REST_AFTER_FAULT_SECONDS)
        await wait()
