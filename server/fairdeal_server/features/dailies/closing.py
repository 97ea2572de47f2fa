"""Closes each day once its games have ended. That opens its secrets, so it goes by the time that is trusted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from fairdeal_server.clock import MINUTE
from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.features.dailies import days

log = logging.getLogger(__name__)

OVERDUE_AFTER = 5 * MINUTE  # of trying; ending a big day's games takes a while
PATIENCE_SECONDS = 30  # with work that should be done before a day closes


class Closing:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._due_since: dict[str, int] = {}  # by the monotonic clock
        self._waited: set[str] = set()  # the days that are due, and have had their wait
        self.waits_for: list[Callable[[str], Awaitable[None]]] = []  # each is given the date. Features add their own

    async def close_due(self) -> int | None:
        """Closes the days that are due, and returns when the next one is."""
        clock = self._context.now
        due = await self._context.store.read(days.due, clock.trusted())
        self._due_since = {date: self._due_since.get(date, clock.monotonic()) for date in due}
        self._waited &= set(due)
        try:
            await for_each(due, self._close)
        finally:
            late = [date for date, since in self._due_since.items() if clock.monotonic() - since >= OVERDUE_AFTER]
            message = f"{', '.join(late)} should have closed by now. The log says what failed"
            self._context.troubles.note("closing", message if late else None)
        return await self._context.store.read(days.next_closing_ms)

    async def _wait(self, date: str) -> None:
        """Waits for the work that should be done before the day closes.

        If that hangs or fails, the day closes anyway.
        """
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                for work in self.waits_for:
                    await work(date)
        except DatabaseDown:
            raise
        except Exception as failure:
            log.warning("a day closes with work left over", extra={"date": date, "reason": repr(failure)})
        self._waited.add(date)

    async def _close(self, date: str) -> None:
        if date not in self._waited:
            await self._wait(date)
        if await self._context.store.write(days.close, self._context.hooks, date, self._context.now.trusted()):
            self._due_since.pop(date, None)
            log.info("closed a day", extra={"date": date})
