"""An organiser's ordinary slips, made on the installation that the run's players are playing on."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import select

from fairdeal_client import Client, Refused
from fairdeal_client.session import open_session
from fairdeal_server.db.database import Database
from fairdeal_server.db.server_lock import for_command, running_servers
from fairdeal_server.db.tables import games
from tests.fault_run.balancer import Balancer
from tests.fault_run.false_clock import FalseClock
from tests.fault_run.node import Node, launcher, spawn
from tests.support.postgres import free_port


@dataclass
class Slips:
    folder: Path
    url: str  # of PostgreSQL, or empty
    clock: FalseClock
    nodes: Sequence[Node]
    balancer: Balancer
    database: Database
    random: Random
    pass_a_day: Callable[[], Awaitable[None]]
    problems: list[str] = field(default_factory=list)
    own_games: list[int] = field(default_factory=list)
    _witnesses: int = 0

    @property
    def faults(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {
            "SIGHUP": self._close_the_terminal,
            "start on an empty folder": self._start_on_an_empty_folder,
            "build that can't replay": self._run_a_broken_build,
            "interrupted backup": self._interrupt_a_backup,
            "interrupted restore": self._interrupt_a_restore,
            "restore of yesterday's copy": self._restore_yesterdays_copy,
        }

    async def _close_the_terminal(self) -> None:
        node = self.random.choice(self.nodes)
        self._expect(await node.stop(signal.SIGHUP) == 0, "SIGHUP was no clean stop")
        await node.start()
        self.balancer.spread_again()

    async def _start_on_an_empty_folder(self) -> None:
        """A terminal finds its sign-in refused, and even joins the wrong server. On the right one it is back."""
        port, name = free_port(), self._new_name()

        async def visit_as(node: Node, client_folder: Path, new_name: str | None = None) -> str:
            await node.start(until=b"Ready" if node is right else b"--data-dir")
            try:
                async with open_session(f"127.0.0.1:{port}", client_folder, heeds_environment=False) as session:
                    if new_name:
                        await session.client.register(new_name)
                        session.save_account()
                    return session.name
            finally:
                await node.stop()

        with TemporaryDirectory() as empty, TemporaryDirectory() as terminal:
            right, wrong = (
                Node(self.folder, self.url, self.clock, port=port),
                Node(Path(empty), "", self.clock, port=port),
            )
            async with self._stopped():
                await visit_as(right, Path(terminal), name)
                await visit_as(wrong, Path(terminal), "Confused")
                self._expect("NEW, EMPTY database" in wrong.greeting, "a new database went unmentioned")
                self._expect(await visit_as(right, Path(terminal)) == name, "a start on an empty folder cost a sign-in")

    async def _run_a_broken_build(self) -> None:
        async with Client(f"127.0.0.1:{self.nodes[0].port}", patience=None) as client:
            token = (await client.register(self._new_name())).token
            game = await client.resign((await client.move(await client.start("grandfather", 1), "draw")).game)
        self.own_games.append(game.game)
        async with self._stopped():
            broken = Node(self.folder, self.url, self.clock, has_broken_rules=True)
            await broken.start()
            try:
                async with Client(f"127.0.0.1:{broken.port}") as client:
                    await client.login(token=token)
                    await client.games()
                    with suppress(Refused):
                        await client.replay(game.game)
                        self.problems.append("the broken build could replay, so it showed nothing")
            finally:
                await broken.stop()
            with self.database.reading() as connection:
                why = connection.scalar(select(games.c.set_aside).where(games.c.id == game.game))
            self._expect(why is None, "a build that can't replay set a game aside")

    async def _interrupt_a_backup(self) -> None:
        with TemporaryDirectory() as scratch:
            await self._interrupt("backup", f"{scratch}/first", when_drafting_in=Path(scratch))
            await self._command("backup", f"{scratch}/second")
            self._expect(not list(Path(scratch).glob(".*")), "an interrupted backup's draft stayed")

    async def _interrupt_a_restore(self) -> None:
        """The backup is of this very moment, so the run's last check holds whichever database is left."""
        with TemporaryDirectory() as scratch:
            async with self._stopped():
                await self._command("backup", f"{scratch}/now")
                drafts = self.folder / "backups" if self.url else self.folder
                await self._interrupt("restore", f"{scratch}/now", "--force", when_drafting_in=drafts)

    async def _restore_yesterdays_copy(self) -> None:
        """Afterwards today's copy is put back, so that the players' moves can still be checked."""
        name = self._new_name()
        async with Client(f"127.0.0.1:{self.nodes[0].port}", patience=None) as client:
            await client.register(name)
        await self._command("organisers", "add", name)
        with TemporaryDirectory() as scratch:
            await self._command("backup", f"{scratch}/yesterday")
            await self.pass_a_day()
            await self._command("organisers", "remove", name)
            async with Client(f"127.0.0.1:{self.nodes[0].port}", patience=None) as client:
                await client.register(self._new_name(), bot=True)  # so that the players' boards lack it
                self.own_games.append((await client.start("vineyard", "daily")).game)
                await client.resign(self.own_games[-1])
            async with self._stopped():
                await self._command("backup", f"{scratch}/today")
                said = await self._command("restore", f"{scratch}/yesterday", "--force")
                self._expect("Annulled" in said, "a day that lost results still counts")
                self._expect(name not in await self._command("organisers", "list"), "a removed organiser came back")
                await self._command("restore", f"{scratch}/today", "--force", "--as-it-was")

    @asynccontextmanager
    async def _stopped(self) -> AsyncIterator[None]:
        await asyncio.gather(*(node.stop() for node in self.nodes))
        await self._until_nobody_is_connected()
        yield
        self.database.close()
        await asyncio.gather(*(node.start() for node in self.nodes))
        self.balancer.spread_again()

    async def _until_nobody_is_connected(self) -> None:
        self.database.close()
        visitor = for_command(self.database.url)
        while await asyncio.to_thread(running_servers, visitor):
            await asyncio.sleep(0.05)
        visitor.close()

    async def _interrupt(self, *arguments: str, when_drafting_in: Path) -> None:
        """Kills a command at a random moment after it has begun to write."""
        before = set(when_drafting_in.glob(".*.partial"))
        command = await spawn(self._command_line(*arguments))
        while command.returncode is None and set(when_drafting_in.glob(".*.partial")) <= before:
            await asyncio.sleep(0.001)
        await asyncio.sleep(self.random.uniform(0, 1 if self.url else 0.1) ** 2)
        with suppress(ProcessLookupError):
            command.send_signal(self.random.choice((signal.SIGTERM, signal.SIGKILL)))
        await command.communicate()

    async def _command(self, *arguments: str) -> str:
        command = await spawn(self._command_line(*arguments))
        said, complaint = await command.communicate()
        self._expect(command.returncode == 0, f"`{arguments[0]}` failed: {complaint.decode()}")
        return said.decode()

    def _command_line(self, *arguments: str) -> list[str]:
        return [*launcher(self.clock), *arguments, f"--data-dir={self.folder}", f"--database={self.url}"]

    def _new_name(self) -> str:
        self._witnesses += 1
        return f"Witness {self._witnesses}"

    def _expect(self, holds: bool, problem: str) -> None:
        if not holds:
            self.problems.append(problem)
