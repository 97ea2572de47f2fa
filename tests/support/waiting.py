"""Waits that say, when they fail, what they waited for."""

import asyncio
import inspect
from contextlib import asynccontextmanager

PATIENCE = 90  # seconds, which only a failing test ever waits out


@asynccontextmanager
async def waiting_for(what):
    """Fails the test if the block takes too long. `what` is a text, or a function that gives one by then."""
    timeout = asyncio.timeout(PATIENCE)
    try:
        async with timeout:
            yield
    except TimeoutError:
        if not timeout.expired():
            raise
        raise AssertionError(f"Waited {PATIENCE} s for {what() if callable(what) else what}") from None


async def until(condition, describe=lambda: ""):
    """Waits for something that another task or the server brings about, and returns what `condition` then gives."""
    async with waiting_for(lambda: f"`{inspect.getsource(condition).strip()}`\n{describe()}"):
        pause = 0.005
        while not (result := condition()):
            await asyncio.sleep(pause)
            pause = min(pause * 2, 0.2)  # reading the screen costs more than most waits
    return result


class Pauses(list):
    """Stands in for `asyncio.sleep`: notes how long each pause would be, and only lets other tasks run."""

    async def __call__(self, seconds):
        self.append(seconds)
        await asyncio.sleep(0.001)
