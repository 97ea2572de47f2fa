"""`fairdeal-server serve` as a process of its own, on the real clock."""

import asyncio
import re
import signal
import sys
from contextlib import closing
from pathlib import Path
from subprocess import PIPE

from fairdeal_server.clock import system_clock
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.settings import Settings
from tests.support.player import RawPlayer
from tests.support.server import plant_dailies
from tests.support.waiting import waiting_for

COMMAND = Path(sys.executable).with_name("fairdeal-server")


def heed_sighup() -> None:
    """For a child process, which would otherwise ignore that signal when the tests run under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


class ServerProcess:
    def __init__(self, data_dir, database="", *, command=COMMAND, planted=True):
        self.command = command
        self.flags = ["--port", "0", "--data-dir", str(data_dir), "--no-rate-limits", "--set", "days_ahead=0"]
        self.flags += ["--database", database] if database else []
        self.process = None
        if planted:
            data_dir.mkdir(exist_ok=True)
            with closing(Database(database_url(database, data_dir))) as opened:
                schema.migrate(opened)
                plant_dailies(opened, Settings().variants, system_clock())

    async def start(self, *flags):
        self.process = await asyncio.create_subprocess_exec(
            self.command, "serve", *self.flags, *flags, stdout=PIPE, stderr=PIPE, preexec_fn=heed_sighup
        )
        async with waiting_for("the server to print its address"):
            while not (
                found := re.search(r"--server http(s?://\S+)", line := (await self.process.stdout.readline()).decode())
            ):
                assert line, (await self.process.stderr.read()).decode()
        self.url = f"ws{found[1]}/ws"

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.communicate()

    async def signed_in(self, kind, **fields):
        player = await RawPlayer.connect(self)
        player.token = (await player.get(kind, **fields))["token"]
        return player
