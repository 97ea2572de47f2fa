import asyncio
import random
from collections.abc import Awaitable, Callable

Sleep = Callable[[float], Awaitable[object]]

_FIRST_SECONDS = 0.2
_LONGEST_SECONDS = 5.0


class Backoff:
    """Ever longer waits between tries, up to `patience` seconds in all; None never gives up."""

    def __init__(self, patience: float | None, sleep: Sleep = asyncio.sleep) -> None:
        self._left = float("inf") if patience is None else patience
        self._sleep = sleep
        self._ceiling = _FIRST_SECONDS

    async def wait(self, seconds: float | None = None) -> bool:
        """Waits for the next try, or for as long as the server asked. False if that would outlast the patience."""
        if seconds is None:
            # Spread out, so that a restarted server doesn't get everyone back in the same instant.
            seconds = random.uniform(self._ceiling / 2, self._ceiling)
            self._ceiling = min(self._ceiling * 2, _LONGEST_SECONDS)
        if seconds > self._left:
            return False
        self._left -= seconds
        await self._sleep(seconds)
        return True
