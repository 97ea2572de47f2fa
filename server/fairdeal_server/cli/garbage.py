"""When the server's process looks for garbage in cycles. Every move waits meanwhile, so it looks rarely.

With 2,000 connections even a look at the young objects takes 50 ms, and Python by itself would take one every few
seconds of any other work. Looking often enough to keep each look short would add a twentieth to a move's cost.
"""

import asyncio
import gc
import sys
import time

COUNT_SECONDS = 2
YOUNG_SECONDS = 60
GROWTH = 1.5  # of the memory since the last look at everything, at which the next is due


async def collect_garbage() -> None:
    """Until it is cancelled."""
    gc.freeze()
    gc.disable()
    least_blocks, looked = sys.getallocatedblocks(), time.monotonic()
    while True:
        await asyncio.sleep(COUNT_SECONDS)
        if sys.getallocatedblocks() > GROWTH * least_blocks:
            gc.collect()
            least_blocks, looked = sys.getallocatedblocks(), time.monotonic()
        elif time.monotonic() - looked > YOUNG_SECONDS:
            gc.collect(0)
            least_blocks, looked = min(least_blocks, sys.getallocatedblocks()), time.monotonic()
