import asyncio

GIVE_UP_SECONDS = 60


async def until(condition, describe=lambda: "it never came true"):
    """Waits for something that another task or the server brings about."""
    try:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            pause = 0.005
            while not (result := condition()):
                await asyncio.sleep(pause)
                pause = min(pause * 2, 0.2)  # reading the screen costs more than most waits
    except TimeoutError:
        raise AssertionError(describe()) from None
    return result


class Pauses(list):
    """Stands in for `asyncio.sleep`: notes how long each pause would be, and only lets other tasks run."""

    async def __call__(self, seconds):
        self.append(seconds)
        await asyncio.sleep(0.001)
