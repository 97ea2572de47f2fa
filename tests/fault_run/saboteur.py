"""Faults of nodes, links and disks. Each waits until the players have felt it, and then until they play on."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from fairdeal_client import Client
from fairdeal_server.db.database import Database
from tests.fault_run.balancer import Balancer
from tests.fault_run.node import Node
from tests.support.postgres import Postgres

# A real full disk would take PostgreSQL's files too, which is the restart. This refuses commits with the same error.
_FULL_DISK_SWITCH = """
CREATE TABLE disk AS SELECT false AS is_full;
CREATE FUNCTION refuse_if_full() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF (SELECT is_full FROM disk) THEN RAISE disk_full USING MESSAGE = 'No space left on device'; END IF;
    RETURN NULL;
END $$
"""
_WRITTEN_IN_PLAY = ("players", "games", "moves", "events")


class Saboteur:
    def __init__(
        self, nodes: Sequence[Node], balancer: Balancer, database: Database, postgres: Postgres | None, random: Random
    ) -> None:
        self.problems: list[str] = []
        self.own_games: list[int] = []
        self._newcomers = count()
        self._nodes = nodes
        self._balancer = balancer
        self._database = database
        self._postgres = postgres
        self._random = random
        self.faults: dict[str, Callable[[], Awaitable[None]]] = {
            "SIGKILL": self._kill_a_node,
            "lost replies": self._lose_replies,
            "full disk": self._fill_the_disk,
            "frozen node": self._freeze_a_node,
            "killed workers": self._kill_workers,
        }
        if postgres:
            self.faults["database restart"] = self._restart_postgres
            self._execute(_FULL_DISK_SWITCH)
            for table in _WRITTEN_IN_PLAY:
                when = f"AFTER INSERT ON {table} INITIALLY DEFERRED FOR EACH ROW"
                self._execute(f"CREATE CONSTRAINT TRIGGER full_disk {when} EXECUTE FUNCTION refuse_if_full()")

    async def _kill_a_node(self) -> None:
        node, granted = self._random.choice(self._nodes), self._balancer.granted
        await node.kill()
        await node.start()
        before = granted[node.port]
        if len(self._nodes) > 1:
            self._balancer.spread_again()
        await self._balancer.until(lambda: granted[node.port] > before)

    async def _freeze_a_node(self) -> None:
        """Beside another node, it stays frozen until that one has served a newcomer, which takes the write lock."""
        frozen, *others = self._random.sample(self._nodes, len(self._nodes))
        frozen.set_frozen(True)
        try:
            await asyncio.sleep(self._random.uniform(0, 1))
            for other in others:
                async with self._newcomer(other):
                    pass
        finally:
            frozen.set_frozen(False)

    async def _kill_workers(self) -> None:
        """A hint starts a worker, and the next one needs another."""
        node = self._random.choice(self._nodes)
        async with self._newcomer(node) as client:
            for is_killed in (True, False):
                game = await client.start("grandfather", self._random.randrange(1, 10**6))
                self.own_games.append(game.game)
                if (await client.hint(game.game)).verdict != "winnable":
                    self.problems.append(f"there was no hint on deal {game.deal}")
                if is_killed and not node.kill_workers():
                    self.problems.append("there was no worker to kill")

    @asynccontextmanager
    async def _newcomer(self, node: Node) -> AsyncIterator[Client]:
        async with Client(f"127.0.0.1:{node.port}", patience=None) as client:
            await client.register(f"Newcomer {next(self._newcomers)}")
            yield client

    async def _lose_replies(self) -> None:
        self._balancer.replies_to_lose = self._random.randint(1, 5)
        await self._balancer.until(lambda: not self._balancer.replies_to_lose)

    async def _fill_the_disk(self) -> None:
        await asyncio.to_thread(self._set_disk_full, True)
        await self._until_players_are_told()
        if not self._postgres:  # of several nodes, one may not have tried to write yet
            await self._expect_unhealthy("on a full disk")
        await asyncio.to_thread(self._set_disk_full, False)

    async def _restart_postgres(self) -> None:
        assert self._postgres
        await asyncio.to_thread(self._postgres.stop, self._random.choice(("fast", "immediate")))
        await self._until_players_are_told()
        await self._expect_unhealthy("while PostgreSQL was down")
        await asyncio.to_thread(self._postgres.start)
        self._database.close()  # our own connections have died too

    async def _until_players_are_told(self) -> None:
        before = self._balancer.unavailable
        await self._balancer.until(lambda: self._balancer.unavailable >= before + 3)

    async def _expect_unhealthy(self, when: str) -> None:
        for node in self._nodes:
            if await node.is_healthy():
                self.problems.append(f"/healthz said 200 {when}")

    def _set_disk_full(self, is_full: bool) -> None:
        if self._postgres:
            self._execute(f"UPDATE disk SET is_full = {is_full}")
        else:
            self._nodes[0].set_disk_full(is_full)

    def _execute(self, statement: str) -> None:
        with self._database.engine.begin() as connection:
            connection.exec_driver_sql(statement)
