"""A `fairdeal-server serve` process that can be killed, frozen, started again and starved of disk."""

import asyncio
import json
import os
import resource
import signal
import sys
from pathlib import Path

import psutil

from benchmarks.fault_run import false_clock
from benchmarks.fault_run.false_clock import FalseClock
from tests.support.http import fetch_now
from tests.support.postgres import free_port


class Node:
    _process: asyncio.subprocess.Process
    _log_reader: asyncio.Task[None]

    def __init__(self, data_dir: Path, database: str, clock: FalseClock) -> None:
        self.port: int = free_port()
        self.tracebacks: list[str] = []
        self._command = [sys.executable, "-P", false_clock.__file__, str(clock.file), "serve", "--no-rate-limits"]
        self._command += [f"--port={self.port}", f"--data-dir={data_dir}", f"--database={database}"]
        self._command += ["--set=days_ahead=0", "--set=log_format=json"]
        self._is_started = False

    async def start(self) -> None:
        # Settings from outside could point it at a real database.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("FAIRDEAL_")}
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(*self._command, stdout=pipe, stderr=pipe, env=environment)
        self._is_started = True
        assert self._process.stdout
        assert self._process.stderr
        while not (line := await self._process.stdout.readline()).startswith(b"Ready"):
            if not line:
                raise RuntimeError(f"A node didn't start: {(await self._process.stderr.read()).decode()}")
        self._log_reader = asyncio.create_task(self._read_log(self._process.stderr))

    async def kill(self) -> None:
        if self._is_started and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()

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
