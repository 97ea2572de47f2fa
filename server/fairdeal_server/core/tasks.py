"""Slow work that several requests may want at once."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

Outcome = TypeVar("Outcome")


class SingleFlight(Generic[Outcome]):
    """Runs one task for each key. All who ask meanwhile share its outcome, and none of them can cancel it."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Outcome]] = {}

    async def join(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Outcome]]) -> Outcome:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(lambda task: self._land(key, task))
        return await asyncio.shield(self._tasks[key])

    async def cancel_all(self) -> None:
        await cancel(*self._tasks.values())

    def _land(self, key: Hashable, task: asyncio.Task[Outcome]) -> None:
        del self._tasks[key]
        if not task.cancelled():
            task.exception()  # those who waited have seen it, and there may be none


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
