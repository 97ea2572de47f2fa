"""The server's end of one worker process.

A thread speaks to it, as the event loop that psycopg needs on Windows can't run subprocesses.
"""

import asyncio
import logging
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import Any

from fairdeal_server import metrics
from fairdeal_server.solver.sizing import MOST_STATES
from fairdeal_server.solver.worker import main as worker_main

log = logging.getLogger(__name__)


class SolverFailed(Exception):
    """The worker died, overran or raised. Only this answer is lost."""


class SolverFault(SolverFailed):
    """The job raised, and would again: a fault of our own. The message is its traceback."""


class Worker:
    """Starts its process when it is first asked, and again after losing it."""

    def __init__(self, most_states: int = MOST_STATES) -> None:
        self._most_states = most_states
        self._process: Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "solver")
        self._is_accounted_for = True  # its end, if it comes, is known already
        self._deaths = 0

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process and self._process.poll() is None else None

    def deaths(self) -> int:
        """Returns how many of its processes have ended unasked, or had to be ended.

        One may have died while it was idle.
        """
        if self._process and self.pid is None:
            self._note_death(f"ended with status {self._process.returncode}")
        return self._deaths

    async def ask(self, name: str, arguments: tuple[Any, ...], seconds: float) -> Any:
        job = pickle.dumps((name, arguments))
        try:
            async with asyncio.timeout(seconds):
                process = await self._started()
                exchange = asyncio.get_running_loop().run_in_executor(self._thread, _exchange, process, job)
                answer, error, has_compiled = await exchange
        except (OSError, EOFError) as problem:
            reason = f"gave no answer in {seconds:g} s" if isinstance(problem, TimeoutError) else f"died ({problem})"
            self._note_death(reason)
            await self.stop()
            raise SolverFailed(f"The solver's worker {reason}") from problem
        if has_compiled and self._most_states < MOST_STATES:
            await self.stop()  # The compiler keeps 50 MB, which a small machine needs for the searches.
        if error:
            raise SolverFault(error)
        return answer

    def kill(self) -> bool:
        """Kills the process, and returns whether there was one. The job that it was on fails."""
        if not (self._process and self.pid):
            return False
        self._is_accounted_for = True
        self._process.kill()
        return True

    async def stop(self) -> None:
        self.deaths()
        if process := self._process:
            self.kill()
            await asyncio.get_running_loop().run_in_executor(self._thread, _reap, process)
            self._process = None

    async def _started(self) -> "Popen[bytes]":
        if not self._process or self.pid is None:
            await self.stop()
            self._is_accounted_for = False
            # -P keeps the working folder off the import path.
            command = (sys.executable, "-P", "-m", worker_main.__name__, str(self._most_states))
            self._process = Popen(command, stdin=PIPE, stdout=PIPE)
        return self._process

    def _note_death(self, reason: str) -> None:
        if not self._is_accounted_for:
            self._is_accounted_for = True
            self._deaths += 1
            metrics.WORKER_DEATHS.inc()
            log.warning("a solver worker was lost", extra={"reason": reason})


def _exchange(process: "Popen[bytes]", job: bytes) -> tuple[Any, str | None, bool]:
    """Returns the answer, the traceback if the job raised, and whether the process has compiled any kernel."""
    assert process.stdin
    assert process.stdout
    process.stdin.write(job)
    process.stdin.flush()
    length = int.from_bytes(process.stdout.read(worker_main.LENGTH_BYTES))
    if not length or len(content := process.stdout.read(length)) < length:
        raise EOFError(f"status {process.wait()}")
    answer: tuple[Any, str | None, bool] = pickle.loads(content)
    return answer


def _reap(process: "Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):  # a job may be left that it never read
            pipe.close()
    process.wait()
