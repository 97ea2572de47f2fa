"""The server's end of one worker process."""

import asyncio
import pickle
import sys
from contextlib import suppress
from typing import Any

from fairdeal_server.solver.worker import main as worker_main


class SolverFailed(Exception):
    """The worker died, overran or raised. Only this answer is lost."""


class Worker:
    """Starts its process when it is first asked, and again after losing it."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process and self._process.returncode is None else None

    async def ask(self, name: str, arguments: tuple[Any, ...], seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                answer, error = await self._exchange(pickle.dumps((name, arguments)))
        except (OSError, EOFError, RuntimeError) as problem:  # uvloop raises RuntimeError for a closed pipe
            await self.stop()
            reason = f"gave no answer in {seconds:g} s" if isinstance(problem, TimeoutError) else f"died ({problem})"
            raise SolverFailed(f"The solver's worker {reason}") from problem
        if error:
            raise SolverFailed(error)
        return answer

    def kill(self) -> bool:
        """Whether there was a process to kill. The job that it was on fails."""
        if not (self._process and self.pid):
            return False
        with suppress(ProcessLookupError):
            self._process.kill()
        return True

    async def stop(self) -> None:
        if process := self._process:
            self.kill()
            await process.wait()
            assert process.stdin
            process.stdin.close()
            self._process = None

    async def _exchange(self, job: bytes) -> tuple[Any, str | None]:
        if self.pid is None:
            await self.stop()
            # -P keeps the working folder off the import path.
            command = (sys.executable, "-P", "-m", worker_main.__name__)
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        assert self._process
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(job)
        length = int.from_bytes(await self._process.stdout.readexactly(worker_main.LENGTH_BYTES))
        answer: tuple[Any, str | None] = pickle.loads(await self._process.stdout.readexactly(length))
        return answer
