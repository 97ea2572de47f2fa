import subprocess
import sys

from tests.support.waiting import until

PROGRAM = """
import asyncio, types, weakref
from fairdeal_server.cli import garbage

class Cycle:
    def __init__(self):
        self.own = self

async def many_looks():
    for _ in range(30):
        await asyncio.sleep(0)

async def old_garbage():
    kept = Cycle()
    await many_looks()
    return weakref.ref(kept)

async def main():
    garbage.YOUNG_SECONDS, garbage.MOST_TIME = 0, 1e-9
    listener = types.SimpleNamespace(accepted=range(5000), closed_count=4999)
    collecting = asyncio.create_task(garbage.collect_garbage(listener))
    await asyncio.sleep(0)
    old, young = await old_garbage(), weakref.ref(Cycle())
    await many_looks()
    assert not young() and old(), "more connections are open than have closed"
    listener.closed_count += 1
    await many_looks()
    assert not old()
    old = await old_garbage()
    listener.closed_count += 5000
    await many_looks()
    assert old(), "the last look was too short a time ago"
    listener.accepted, garbage.LONGEST_WAIT_SECONDS = range(50_000), 0
    await many_looks()
    assert not old()

asyncio.run(main())
"""


def test_young_cycles_are_collected_soon_and_old_ones_when_many_connections_have_closed():
    """In a process of its own, as it turns Python's own collecting off."""
    outcome = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")


async def test_the_listener_counts_the_connections_that_have_closed(server):
    leaving, _ = await server.visitor(), await server.visitor()
    await leaving.socket.close()
    await until(lambda: server.server.listener.closed_count == 1)
    assert len(server.server.listener.accepted) == 1
