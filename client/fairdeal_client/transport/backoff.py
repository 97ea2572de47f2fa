"""How long to wait between tries, and when to give up."""

import random
from collections.abc import Awaitable, Callable, Iterator

Sleep = Callable[[float], Awaitable[object]]

_FIRST_SECONDS = 0.2
_LONGEST_SECONDS = 5.0


def growing_pauses() -> Iterator[float]:
    ceiling = _FIRST_SECONDS
    while True:
        # Spread out, so that a restarted server doesn't get everyone back in the same instant.
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, _LONGEST_SECONDS)


class Backoff:
    """One request's waits, up to `patience` seconds in all; None never gives up."""

    def __init__(self, patience: float | None, sleep: Sleep) -> None:
        self._left = float("inf") if patience is None else patience
        self._sleep = sleep
        self._pauses = growing_pauses()

    def spend(self, seconds: float) -> bool:
        """Takes the time from what is left to wait, and returns False once that is used up."""
        self._left -= seconds
        return self._left >= 0

    async def wait(self, seconds: float | None = None) -> bool:
        """Waits for the next try, or for as long as the server asked. False if that would outlast the patience."""
        seconds = next(self._pauses) if seconds is None else seconds
        if not self.spend(seconds):
            return False
        await self._sleep(seconds)
        return True
