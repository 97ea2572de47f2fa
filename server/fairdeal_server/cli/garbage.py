"""When the server's process looks for garbage in cycles. Every move waits meanwhile, so a look must be short or rare.

Python's own schedule counts allocations less releases. Moves release as much as they allocate, so its looks at young
objects come seldom, and then meet those of every connection: 50 to 120 ms with 2,000 of them.
"""

import asyncio
import gc
import sys

YOUNG_SECONDS = 0.2
YOUNG_LOOKS_A_COUNT = 10
GROWTH = 2  # of the memory since the last look at everything, at which the next is due


async def collect_garbage() -> None:
    """Until it is cancelled."""
    if not sys.getallocatedblocks():  # only Python's own allocator counts them
        return
    gc.freeze()
    gc.disable()
    least_blocks = sys.getallocatedblocks()
    while True:
        for _ in range(YOUNG_LOOKS_A_COUNT):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(0)
        if sys.getallocatedblocks() > GROWTH * least_blocks:
            gc.collect()
            least_blocks = sys.getallocatedblocks()
        least_blocks = min(least_blocks, sys.getallocatedblocks())
