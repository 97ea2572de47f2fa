import asyncio
import os
import signal
import subprocess
import sys

import psutil
import pytest

from fairdeal_rules.moves import read_move
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import Hint
from fairdeal_server.solver.pool import SolverBusy, SolverFailed, SolverPool, scheduling
from fairdeal_server.solver.pool.hints import HintedLines
from fairdeal_server.solver.pool.worker import Worker
from tests.solver.small import after_line

VINEYARD = VARIANTS["vineyard"]
ENDLESS = ("vineyard", numbered_deal(23), ())  # a review that uses its whole budget


@pytest.fixture
async def new_pool():
    pools = []

    def make(*arguments):
        pools.append(SolverPool(*arguments))
        return pools[-1]

    yield make
    for pool in pools:
        await pool.close()


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the processes. Each job arrives here as its second argument and a future for its answer."""
    jobs = asyncio.Queue()

    async def ask(self, name, arguments, seconds):
        answer = asyncio.get_running_loop().create_future()
        jobs.put_nowait((arguments[1], answer))
        return await answer

    monkeypatch.setattr(Worker, "ask", ask)
    return jobs


async def test_a_worker_answers_at_low_priority_and_ignores_ctrl_c(new_pool):
    pool = new_pool()
    assert pool.pids == []
    cards, line = await pool.find_winnable("vineyard", b"race")
    assert after_line(VINEYARD, VINEYARD.deal(cards), line).home == 52
    [pid] = pool.pids
    assert psutil.Process(pid).nice() >= 10
    if sys.platform == "linux":
        assert psutil.Process(pid).rlimit(psutil.RLIMIT_DATA)[0] == 1 << 30

    os.kill(pid, signal.SIGINT)
    assert (await pool.choose_daily("grandfather", b"day", "easy", urgent=True)).difficulty == "easy"
    with pytest.raises(SolverFailed, match="IllegalMove"):
        await pool.review("vineyard", cards, ("undo",))
    assert await pool.hint("vineyard", VINEYARD.deal(numbered_deal(1))) == Hint("unwinnable", None)
    assert pool.pids == [pid]


async def test_hints_lead_to_a_win_in_par(new_pool):
    pool = new_pool()
    for name, number, par in (("vineyard", 3, 71), ("grandfather", 1, 93)):
        position = VARIANTS[name].deal(numbered_deal(number))
        for _ in range(par):
            position = after_line(VARIANTS[name], position, [(await pool.hint(name, position)).move])
        assert position.home == 52
        assert await pool.hint(name, position) == Hint("winnable", None)


def test_a_longer_line_found_later_cannot_turn_hints_back():
    here = VINEYARD.deal(numbered_deal(3))
    there, lines = here.after(read_move("t3-t4")), HintedLines()
    assert lines.follow("vineyard", here, ("t3-t4", "t5-f", "t6-f")).move == "t3-t4"
    assert lines.follow("vineyard", there, ("t4-t3", "t3-t4", "t5-f", "t6-f")).move == "t5-f"


async def test_a_worker_that_dies_costs_one_answer_and_closing_ends_a_search(new_pool):
    pool = new_pool(1)
    await pool.find_winnable("vineyard", b"first")
    [pid] = pool.pids
    lost = asyncio.create_task(pool.review(*ENDLESS))
    next_in_line = asyncio.create_task(pool.find_winnable("vineyard", b"second"))
    asyncio.get_running_loop().call_soon(os.kill, pid, signal.SIGKILL)
    with pytest.raises(SolverFailed, match="died"):
        await lost
    assert len((await next_in_line)[0]) == 52

    [pid] = pool.pids
    results = await asyncio.gather(pool.review(*ENDLESS), pool.review(*ENDLESS), pool.close(), return_exceptions=True)
    assert [type(result) for result in results[:2]] == [SolverFailed, SolverFailed]
    assert not psutil.pid_exists(pid)
    with pytest.raises(SolverFailed, match="closed"):
        await pool.review(*ENDLESS)


async def test_a_worker_that_overruns_is_ended(new_pool, monkeypatch):
    monkeypatch.setattr(scheduling, "OVERRUN_SECONDS", 0.05)
    pool = new_pool()
    with pytest.raises(SolverFailed, match="no answer"):
        await pool.review(*ENDLESS)
    assert pool.pids == []


async def test_the_most_urgent_job_goes_first_and_a_full_queue_refuses_only_the_least(new_pool, asked):
    pool = new_pool(1, 2)
    calls = [
        pool.review("vineyard", "running", ()),
        pool.choose_daily("vineyard", "next week", "easy", urgent=False),
        pool.review("vineyard", "review 1", ()),
        pool.review("vineyard", "review 2", ()),
        pool.review("vineyard", "review 3", ()),
        pool.find_winnable("vineyard", "race"),
        pool.choose_daily("vineyard", "today", "easy", urgent=True),
    ]
    results, order = asyncio.gather(*calls, return_exceptions=True), []
    for _ in range(6):
        job, answer = await asked.get()
        order.append(job)
        answer.set_result(job)
    assert order == ["running", "today", "race", "review 1", "review 2", "next week"]
    assert isinstance((await results)[4], SolverBusy)


async def test_days_ahead_leave_a_worker_free(new_pool, asked):
    pool = new_pool(2)
    days = [pool.choose_daily("vineyard", day, "easy", urgent=False) for day in ("day 1", "day 2")]
    results = asyncio.gather(*days, pool.review("vineyard", "review", ()))
    running = dict([await asked.get(), await asked.get()])
    assert set(running) == {"day 1", "review"}
    for job, answer in running.items():
        answer.set_result(job)
    job, answer = await asked.get()
    answer.set_result(job)
    assert await results == ["day 1", "day 2", "review"]


async def test_thorough_reviews_wait_behind_quick_ones_and_leave_a_worker_free(new_pool, asked):
    pool = new_pool(2)
    thorough = [pool.thorough_review("vineyard", name, (), None) for name in ("long 1", "long 2")]
    results = asyncio.gather(*thorough, *(pool.review("vineyard", name, ()) for name in ("quick 1", "quick 2")))
    running = dict([await asked.get(), await asked.get()])
    running["long 1"].set_result(None)
    for expected in ("quick 2", "long 2"):
        job, answer = await asked.get()
        assert job == expected
        answer.set_result(None)
    running["quick 1"].set_result(None)
    await results


async def test_a_lone_worker_puts_a_thorough_review_aside_for_a_hint(new_pool):
    pool, unwinnable = new_pool(1), VINEYARD.deal(numbered_deal(1))
    await pool.hint("vineyard", unwinnable)
    (first_worker,) = pool.pids
    thorough = asyncio.create_task(pool.thorough_review("vineyard", numbered_deal(3), (), None))
    hint = await asyncio.create_task(pool.hint("vineyard", unwinnable))
    assert (hint.verdict, thorough.done()) == ("unwinnable", False)
    assert first_worker not in pool.pids
    assert (await thorough).par == 71


async def test_callers_that_give_up_disturb_nobody(new_pool, asked):
    pool = new_pool(1)
    running, waiting, patient = (asyncio.create_task(pool.review("vineyard", name, ())) for name in "abc")
    _, answer = await asked.get()
    running.cancel()
    waiting.cancel()
    answer.set_result("for a")
    job, answer = await asked.get()
    answer.set_result("for c")
    assert (job, await patient) == ("c", "for c")


SERVER = """
import asyncio, sys, uvloop
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_server.solver import answers, catalogue
from fairdeal_server.solver.pool import SolverPool

async def main():
    pool = SolverPool()
    await pool.find_winnable("vineyard", b"seed")
    asyncio.get_running_loop().call_soon(lambda: print(*pool.pids, {"numba", "numpy"} & set(sys.modules), flush=True))
    while True:
        await pool.review("vineyard", numbered_deal(23), ())

uvloop.run(main())
"""


def test_the_server_loads_no_numba_and_its_workers_end_when_it_is_killed():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        pid, heavy_modules = server.stdout.readline().split(maxsplit=1)
        server.kill()
        assert int(pid) != server.pid
        assert heavy_modules.strip() == b"set()"
        assert server.stderr.read() == b""  # the worker shares this pipe, so it closes only once the worker has gone
