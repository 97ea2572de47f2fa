"""When the server's process looks for garbage in cycles. Every move waits meanwhile, so a look must be short or rare.

Python's own schedule counts allocations less releases. Moves release as much as they allocate, so its looks at young
objects come seldom, and then meet those of every connection: 50 to 120 ms with 2,000 of them.
"""

import asyncio
import gc
import sys
import time

YOUNG_SECONDS = 0.2
YOUNG_LOOKS_A_COUNT = 10
# A connection that has closed is old garbage, which only a look at everything finds. Moves leave none.
GROWTH = 1.2  # of the memory since the last such look, at which the next is due
MOST_TIME = 0.002  # the share of the time that those looks may take


async def collect_garbage() -> None:
    """Until it is cancelled."""
    if not sys.getallocatedblocks():  # only Python's own allocator counts them
        return
    gc.freeze()
    gc.disable()
    least_blocks, rest_until = sys.getallocatedblocks(), 0.0
    while True:
        for _ in range(YOUNG_LOOKS_A_COUNT):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(0)
        blocks, began = sys.getallocatedblocks(), time.monotonic()
        least_blocks = min(least_blocks, blocks)
        if blocks > GROWTH * least_blocks and began >= rest_until:
            gc.collect()
            least_blocks, rest_until = sys.getallocatedblocks(), began + (time.monotonic() - began) / MOST_TIME
