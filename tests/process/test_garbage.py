import subprocess
import sys

PROGRAM = """
import asyncio, sys, weakref
from fairdeal_server.cli import garbage

class Cycle:
    def __init__(self):
        self.own = self

async def many_looks():
    for _ in range(3 * garbage.YOUNG_LOOKS_A_COUNT):
        await asyncio.sleep(0)

async def main():
    garbage.YOUNG_SECONDS, garbage.MOST_TIME = 0, 1e-9
    collecting = asyncio.create_task(garbage.collect_garbage())
    await asyncio.sleep(0)
    kept = Cycle()
    young, old = weakref.ref(Cycle()), weakref.ref(kept)
    await many_looks()
    del kept
    await many_looks()
    assert not young() and old()
    grown = [object() for _ in range(sys.getallocatedblocks() // 4)]
    await many_looks()
    assert not old()
    kept = Cycle()
    old = weakref.ref(kept)
    await many_looks()
    del kept
    more = [object() for _ in range(sys.getallocatedblocks() // 4)]
    await many_looks()
    assert old(), "the last look was too short a time ago"

asyncio.run(main())
"""


def test_young_cycles_are_collected_soon_and_old_ones_when_memory_has_grown():
    """In a process of its own, as it turns Python's own collecting off."""
    outcome = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")
