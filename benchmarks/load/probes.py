"""Light loads that run beside a measurement, and tell where a slow move waited."""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from benchmarks.load.measuring import percentile
from benchmarks.load.players import request
from benchmarks.load.servers import launched
from benchmarks.load.wire import Wire
from fairdeal_server.core.tasks import cancel
from tests.support.postgres import free_port

COLUMNS = ("event loop", "echo", "disk")


class Probes:
    """A request that needs no database shows the server's event loop. The echo and a sync show the machine."""

    def __init__(self, server: Wire, echo: Wire, sync: Callable[[], Awaitable[None]]) -> None:
        unsubscribe = request(type="unsubscribe")
        self._tries: list[tuple[Callable[[], Awaitable[object]], float]] = [
            (partial(server.ask, unsubscribe), 0.02),
            (partial(echo.ask, unsubscribe), 0.02),
            (sync, 0.1),
        ]
        self.p99_ms: list[float] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        seconds: list[list[float]] = [[] for _ in self._tries]
        tasks = [asyncio.create_task(_repeat(*each, taken)) for each, taken in zip(self._tries, seconds, strict=True)]
        try:
            yield
        finally:
            await cancel(*tasks)
        self.p99_ms = [1000 * percentile(taken, 0.99) for taken in seconds]


@asynccontextmanager
async def probes_of(port: int) -> AsyncIterator[Probes]:
    echo_port = free_port()
    async with launched([sys.executable, "-m", "benchmarks.load.echo", echo_port], echo_port):
        wires = await Wire.open(port), await Wire.open(echo_port)
        await wires[0].ask(request(type="about"))  # or it would be closed as silent
        # The disk's thread ends first, as a sync may still be under way.
        with tempfile.TemporaryFile() as file, ThreadPoolExecutor(1) as thread:
            yield Probes(*wires, lambda: asyncio.wrap_future(thread.submit(_sync, file.fileno())))
        for wire in wires:
            wire.close()


async def _repeat(attempt: Callable[[], Awaitable[object]], rest_seconds: float, taken: list[float]) -> None:
    while True:
        began = time.perf_counter()
        await asyncio.shield(attempt())  # an answer that is left unread would be taken for the next one's
        taken.append(time.perf_counter() - began)
        await asyncio.sleep(rest_seconds)


def _sync(file: int) -> None:
    os.pwrite(file, os.urandom(4096), 0)
    os.fsync(file)
