"""Starts the servers under test as processes on loopback, and reads their CPU time and memory."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.load.players import granted
from benchmarks.load.wire import Wire
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from tests.support.postgres import Postgres, free_port

SERVER = str(Path(sys.executable).with_name("fairdeal-server"))
DATABASES = ("SQLite", "PostgreSQL")
_PEER_PACKAGES = (
    "boardgame.io@0.50.2 node-persist@3.1.3 @colyseus/core@0.18 @colyseus/ws-transport@0.18 @colyseus/schema express"
)


class Running:
    def __init__(self, port: int, pid: int) -> None:
        self.port = port
        self.process = psutil.Process(pid)

    def cpu_seconds(self) -> float:
        """Of the server's own process, with all its threads."""
        times = self.process.cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return self.process.memory_info().rss


@asynccontextmanager
async def launched(command: Sequence[object], port: int, folder: Path | None = None) -> AsyncIterator[Running]:
    with tempfile.TemporaryFile() as log:
        environment = os.environ | {"NODE_ENV": "production"}
        process = subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            while not await _is_listening(port):
                if process.poll() is not None:
                    log.seek(0)
                    raise RuntimeError(log.read().decode())
                await asyncio.sleep(0.01)
            yield Running(port, process.pid)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()
            process.wait()


@asynccontextmanager
async def fairdeal(database: Database) -> AsyncIterator[Running]:
    """With its limits in force but out of reach, so that their bookkeeping is part of what is measured."""
    port, flags = free_port(), ["--database", address(database), "--set", "days_ahead=0"]
    for limit in ("requests_per_second", "request_burst", "connections_per_address", "solver_requests_per_minute"):
        flags += ["--set", f"limits.{limit}=1000000"]
    with tempfile.TemporaryDirectory() as folder:
        async with launched([SERVER, "serve", "--port", port, "--data-dir", folder, *flags], port) as server:
            wire = await Wire.open(port)
            await granted(wire, type="today")
            wire.close()
            yield server


def address(database: Database) -> str:
    return database.url.render_as_string(hide_password=False)


@contextmanager
def scratch_database(kind: str = "SQLite") -> Iterator[Database]:
    """In the temporary folder, which should be on a real disk. Both kinds sync every commit."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = "" if kind == "SQLite" else stack.enter_context(closing(Postgres(durable=True))).new_database()
        database = stack.enter_context(closing(Database(database_url(url, folder))))
        schema.migrate(database)
        yield database


def install_peers(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent", "--prefix", str(folder), *_PEER_PACKAGES.split()], check=True)
    shutil.copytree(Path(__file__).with_name("peers"), folder, dirs_exist_ok=True)


async def _is_listening(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    writer.close()
    return True
