import asyncio

import pytest

from fairdeal_server.core.chores import Chore, Chores
from fairdeal_server.db.changes import CLOCK_SET_BACK, Changes
from tests.support.server import Clock


async def test_a_chore_runs_only_at_the_start_and_when_it_is_due_or_announced():
    clock, runs = Clock(), []

    async def work():
        runs.append(clock())
        return clock() + 1000

    async def runs_after(*subjects, ms=0, some_were_missed=False):
        before, clock.ms = len(runs), clock.ms + ms
        chore.wake_if_changed(Changes(set(subjects), some_were_missed))
        await chore.run_if_due(clock)
        return len(runs) > before

    chore = Chore(work, subjects=["mine"])
    assert await runs_after()
    assert not await runs_after("another's", ms=999)
    assert await runs_after(ms=1)
    assert await runs_after("mine")
    assert await runs_after(CLOCK_SET_BACK)
    assert await runs_after(some_were_missed=True)
    assert not await runs_after()


async def test_a_chore_that_fails_stays_due():
    async def work():
        raise LookupError

    chore = Chore(work)
    for _ in range(2):
        with pytest.raises(LookupError):
            await chore.run_if_due(Clock())


async def test_a_sleeping_chore_notices_a_clock_that_has_been_set():
    clock, runs = Clock(), asyncio.Queue()

    async def work():
        runs.put_nowait(clock())
        return clock() + 86_400_000

    chores = Chores(clock)
    chores.start(Chore(work, pause_seconds=0, longest_sleep_seconds=86_400))
    await runs.get()
    clock.advance(days=1)
    assert await runs.get() == clock()
    await chores.stop()
