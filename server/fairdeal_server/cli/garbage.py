"""When the server's process looks for garbage in cycles. Every move waits meanwhile, so a look must be short or rare.

Python's own schedule counts allocations less releases. Moves release as much as they allocate, so its looks at young
objects come seldom, and then meet those of every connection: 50 to 120 ms with 2,000 of them.
"""

import asyncio
import gc
import time

from fairdeal_server.net.listener import Listener

YOUNG_SECONDS = 0.2
IDLE_YOUNG_SECONDS = 2  # An idle server makes next to no garbage, and waking it is most of what it costs.
IDLE_SHARE = 0.01  # of a core
# A connection that has closed is old garbage, which only a look at everything finds. Moves leave none. That look takes
# longer with every open connection, so it waits until as many have closed, and a crowd that arrives sets off none.
FEWEST_CLOSED = 1000
LONGEST_WAIT_SECONDS = 3600  # for whatever else has grown old in a cycle
MOST_TIME = 0.002  # the share of the time that those looks may take


async def collect_garbage(listener: Listener) -> None:
    """Collects garbage until it is cancelled."""
    gc.freeze()
    gc.disable()
    closed_before, last_look, rest_seconds = 0, time.monotonic(), 0.0
    seconds = YOUNG_SECONDS
    while True:
        cpu_before = time.process_time()
        await asyncio.sleep(seconds)
        is_idle = time.process_time() - cpu_before < IDLE_SHARE * seconds
        seconds = IDLE_YOUNG_SECONDS if is_idle else YOUNG_SECONDS
        gc.collect(0)
        now = time.monotonic()
        many_have_closed = listener.closed_count - closed_before >= max(FEWEST_CLOSED, len(listener.accepted))
        if now - last_look >= (rest_seconds if many_have_closed else LONGEST_WAIT_SECONDS):
            gc.collect()
            closed_before, last_look, rest_seconds = listener.closed_count, now, (time.monotonic() - now) / MOST_TIME
