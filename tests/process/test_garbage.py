import subprocess
import sys

PROGRAM = """
import asyncio, sys, weakref
from fairdeal_server.cli import garbage

class Cycle:
    def __init__(self):
        self.own = self

async def main():
    garbage.COUNT_SECONDS = 0
    collecting = asyncio.create_task(garbage.collect_garbage())
    await asyncio.sleep(0)
    for trigger in ("growth", "time"):
        cycle = weakref.ref(Cycle())
        for _ in range(20):
            await asyncio.sleep(0)
        assert cycle(), "it looked without a reason"
        if trigger == "growth":
            for _ in range(sys.getallocatedblocks()):
                Cycle()
        else:
            garbage.YOUNG_SECONDS = -1
        for _ in range(20):
            await asyncio.sleep(0)
        assert not cycle(), trigger

asyncio.run(main())
"""


def test_cycles_are_collected_when_memory_has_grown_and_after_a_while():
    """In a process of its own, as it turns Python's own collecting off."""
    outcome = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")
