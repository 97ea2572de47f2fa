"""A bounded queue in front of a few worker processes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, cast

from fairdeal_rules.cards import Pile
from fairdeal_rules.layout import Layout
from fairdeal_server.scoring.findings import Findings
from fairdeal_server.solver.answers import Attempt, ChosenDeal, Hint, Line, Outcome, Review, Solution
from fairdeal_server.solver.pool.hints import HintedLines
from fairdeal_server.solver.pool.worker import SolverFailed, Worker
from fairdeal_server.solver.sizing import MOST_STATES

# By the clock. Jobs keep far smaller budgets of their own, but a busy machine gives a worker little of its time.
OVERRUN_SECONDS = 300.0
IDLE_SECONDS = 600.0  # then a worker ends, to give back its memory


class SolverBusy(Exception):
    """The queue is full. Ask again later."""


class _Priority(IntEnum):
    TODAY = 0
    RACE = 1
    HINT = 2
    REVIEW = 3
    THOROUGH_REVIEW = 4
    DAYS_AHEAD = 5
    EVIDENCE = 6

    @property
    def is_background(self) -> bool:
        return self >= _Priority.THOROUGH_REVIEW


@dataclass(eq=False)
class _Job:
    priority: _Priority
    name: str
    arguments: tuple[Any, ...]
    answer: asyncio.Future[Any]
    was_interrupted: bool = False


class SolverPool:
    """Starts nothing until it is asked. Every question may raise `SolverBusy` or `SolverFailed`."""

    def __init__(self, workers: int = 2, queue_limit: int = 32, *, most_states: int = MOST_STATES) -> None:
        if workers < 1:
            raise ValueError("The solver needs at least one worker")
        self._workers = [Worker(most_states) for _ in range(workers)]
        self._queue_limit = queue_limit
        self._waiting: list[_Job] = []
        self._running: dict[Worker, _Job] = {}
        self._tasks: dict[Worker, asyncio.Task[None]] = {}
        self._assigned = {worker: asyncio.Event() for worker in self._workers}
        self._hinted = HintedLines()
        self._closed = False

    @property
    def pids(self) -> list[int]:
        """The worker processes that are alive."""
        return [worker.pid for worker in self._workers if worker.pid]

    def deaths(self) -> int:
        """Returns how many worker processes have been lost so far."""
        return sum(worker.deaths() for worker in self._workers)

    async def choose_daily(self, variant: str, seed: bytes, level: str, *, urgent: bool) -> ChosenDeal:
        """Does what `choose_deal` does, before all other work if it is urgent, and otherwise after nearly all."""
        priority = _Priority.TODAY if urgent else _Priority.DAYS_AHEAD
        return cast(ChosenDeal, await self._ask(priority, "choose_deal", variant, seed, level))

    async def choose_deal(self, variant: str, seed: bytes, level: str) -> ChosenDeal:
        """Returns a deal of this level that would do for a daily, with its proven par, for players who are waiting."""
        return cast(ChosenDeal, await self._ask(_Priority.RACE, "choose_deal", variant, seed, level))

    async def find_winnable(self, variant: str, seed: bytes, level: str | None = None) -> tuple[Pile, Line]:
        """Returns cards of this level or of any, and a line that wins them. It is quicker than `choose_deal`."""
        return cast(tuple[Pile, Line], await self._ask(_Priority.RACE, "find_winnable", variant, seed, level))

    async def hint(self, variant: str, position: Layout) -> Hint:
        line = self._hinted.get(variant, position)
        if line is None:
            solution = cast(Solution, await self._ask(_Priority.HINT, "line_from", variant, position))
            if solution.verdict != "winnable":
                return Hint(solution.verdict, None)
            line = solution.line
        return self._hinted.follow(variant, position, line) if line else Hint("winnable", None)

    async def judge(self, attempt: Attempt) -> Outcome:
        return cast(Outcome, await self._ask(_Priority.HINT, "judge", attempt))

    async def review(self, variant: str, cards: Pile, log: tuple[str, ...], par_line: Line | None = None) -> Review:
        """Reviews a game. `par_line` is a line already proven to be shortest, if there is one."""
        return cast(Review, await self._ask(_Priority.REVIEW, "review", variant, cards, log, par_line))

    async def thorough_review(self, variant: str, cards: Pile, log: tuple[str, ...], par_line: Line | None) -> Review:
        """Reviews a game with a far larger budget, after all that a player is waiting for."""
        arguments = (variant, cards, log, par_line)
        return cast(Review, await self._ask(_Priority.THOROUGH_REVIEW, "thorough_review", *arguments))

    async def examine(self, variant: str, cards: Pile, log: tuple[str, ...], par_line: Line) -> Findings:
        """Looks for signs of help in a won game, behind all other work."""
        return cast(Findings, await self._ask(_Priority.EVIDENCE, "examine", variant, cards, log, par_line))

    async def close(self) -> None:
        """Ends the workers at once. Whoever still waits gets `SolverFailed`."""
        self._closed = True
        for job in (*self._waiting, *self._running.values()):
            if not job.answer.done():
                job.answer.set_exception(SolverFailed("The solver was closed"))
        self._waiting.clear()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _ask(self, priority: _Priority, name: str, *arguments: Any) -> Any:
        if self._closed:
            raise SolverFailed("The solver was closed")
        job = _Job(priority, name, arguments, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        try:
            self._dispatch()
            # Only those ahead count, so that a flood of reviews can't turn away a race or today's deal.
            ahead = sum(other.priority <= priority for other in self._waiting)
            if job in self._waiting and priority is not _Priority.TODAY and ahead > self._queue_limit:
                raise SolverBusy("The solver is busy. Try again in a moment")
            return await job.answer
        finally:
            if job in self._waiting:
                self._waiting.remove(job)

    def _dispatch(self) -> None:
        # Workers that are alive go first: starting another costs a second and its memory.
        for worker in sorted(self._workers, key=lambda worker: worker.pid is None):
            if worker not in self._running and (job := self._next_job()):
                self._waiting.remove(job)
                self._running[worker] = job
                self._assigned[worker].set()
                if worker not in self._tasks:
                    self._tasks[worker] = asyncio.create_task(self._serve(worker))
        self._make_way()

    def _make_way(self) -> None:
        """Has a lone worker drop a thorough review for anything more urgent, which would else wait for a minute."""
        if len(self._workers) == 1 and any(not job.priority.is_background for job in self._waiting):
            for worker, job in self._running.items():
                if job.priority is _Priority.THOROUGH_REVIEW and worker.kill():
                    job.was_interrupted = True

    def _next_job(self) -> _Job | None:
        job = min((job for job in self._waiting if not job.answer.done()), key=lambda job: job.priority, default=None)
        if job and job.priority.is_background:
            in_background = sum(other.priority.is_background for other in self._running.values())
            if in_background >= max(1, len(self._workers) - 1):
                return None
        return job

    async def _serve(self, worker: Worker) -> None:
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(IDLE_SECONDS if worker.pid else None):
                        await self._assigned[worker].wait()
                self._assigned[worker].clear()
                if job := self._running.get(worker):
                    await _run(worker, job)
                    del self._running[worker]
                    if job.was_interrupted:
                        await self._put_back(worker, job)
                    self._dispatch()
                else:
                    await worker.stop()
        finally:
            await worker.stop()

    async def _put_back(self, worker: Worker, job: _Job) -> None:
        job.was_interrupted = False
        if not job.answer.done():
            self._waiting.insert(0, job)
        await worker.stop()  # it may have answered just before it was killed


async def _run(worker: Worker, job: _Job) -> None:
    """Runs a job to its end even if its caller has gone, which is cheaper than a new worker."""
    try:
        answer = await worker.ask(job.name, job.arguments, OVERRUN_SECONDS)
    except Exception as failure:
        if not (job.answer.done() or job.was_interrupted):
            job.answer.set_exception(failure)
    else:
        if not job.answer.done():
            job.answer.set_result(answer)
