"""A `fairdeal-server serve` process that can be killed, frozen, started again and starved of disk."""

import asyncio
import json
import os
import resource
import signal
import sys
from pathlib import Path

import psutil

from tests.fault_run import false_clock
from tests.fault_run.false_clock import FalseClock
from tests.support.http import fetch_now
from tests.support.postgres import free_port
from tests.support.process import heed_sighup

_BREAK_THE_RULES = """
import runpy, sys
from fairdeal_rules.grandfather import Grandfather
Grandfather.legal = lambda self, position: {}
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def launcher(clock: FalseClock, *, has_broken_rules: bool = False) -> list[str]:
    """The command line of `fairdeal-server` under the run's clock."""
    prelude = ["-c", _BREAK_THE_RULES] if has_broken_rules else []
    return [sys.executable, "-P", *prelude, false_clock.__file__, str(clock.file)]


async def spawn(command: list[str]) -> asyncio.subprocess.Process:
    # Settings from outside could point it at a real database.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FAIRDEAL_")}
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        *command, stdout=pipe, stderr=pipe, env=environment, preexec_fn=heed_sighup
    )


class Node:
    _process: asyncio.subprocess.Process
    _log_reader: asyncio.Task[None]

    def __init__(
        self, data_dir: Path, database: str, clock: FalseClock, *, port: int = 0, has_broken_rules: bool = False
    ) -> None:
        self.port: int = port or free_port()
        self.greeting = ""  # what it printed at its last start
        self.tracebacks: list[str] = []
        self._command = [*launcher(clock, has_broken_rules=has_broken_rules), "serve", "--no-rate-limits"]
        self._command += [f"--port={self.port}", f"--data-dir={data_dir}", f"--database={database}"]
        self._command += ["--set=days_ahead=0", "--set=log_format=json"]
        self._is_started = False

    async def start(self, until: bytes = b"Ready") -> None:
        """Returns when a line of its greeting begins so."""
        self._process, self.greeting = await spawn(self._command), ""
        self._is_started = True
        assert self._process.stdout
        assert self._process.stderr
        while not (line := await self._process.stdout.readline()).startswith(until):
            self.greeting += line.decode()
            if not line:
                raise RuntimeError(f"A node didn't start: {(await self._process.stderr.read()).decode()}")
        self._log_reader = asyncio.create_task(self._read_log(self._process.stderr))

    async def kill(self) -> None:
        if self._is_started and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()

    async def stop(self, number: signal.Signals = signal.SIGTERM) -> int:
        """Returns its exit status."""
        self._process.send_signal(number)
        return await self._process.wait()

    def set_frozen(self, is_frozen: bool) -> None:
        self._process.send_signal(signal.SIGSTOP if is_frozen else signal.SIGCONT)

    def kill_workers(self) -> int:
        workers = psutil.Process(self._process.pid).children()
        for worker in workers:
            worker.kill()
        return len(workers)

    async def is_healthy(self) -> bool:
        return bool((await asyncio.to_thread(fetch_now, self.port, "/healthz")).status == 200)

    def set_disk_full(self, is_full: bool) -> None:
        """With no file size allowed, the kernel refuses every write that this process makes to a file."""
        _, most = resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (0 if is_full else most, most))

    async def _read_log(self, log: asyncio.StreamReader) -> None:
        async for line in log:
            if line.startswith(b"{") and (traceback := json.loads(line).get("traceback")):
                self.tracebacks.append(traceback)
