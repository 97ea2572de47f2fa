"""One run, on SQLite with one node or on PostgreSQL with two."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from websockets.asyncio.server import serve

from benchmarks.fault_run.balancer import Balancer
from benchmarks.fault_run.node import Node
from benchmarks.fault_run.players import Players
from benchmarks.fault_run.recount import shown_problems, stored_problems
from benchmarks.fault_run.saboteur import Saboteur
from fairdeal_client import Client
from fairdeal_server.clock import system_clock
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.settings import Settings
from tests.support.postgres import Postgres
from tests.support.server import plant_dailies

PATIENCE_SECONDS = 120  # only ever waited out when play doesn't resume


class Outcome(NamedTuple):
    faults: Counter[str]
    moves: int
    games: int
    ranked: int
    unavailable: int
    resends: int
    problems: list[str]


async def run_faults(
    folder: Path, postgres: Postgres | None, faults: int, seats: int, seed: int, show: Callable[[str], None]
) -> Outcome:
    """The seed settles the faults' order and what is played. Where each fault strikes is up to the scheduler."""
    random, url = Random(seed), postgres.new_database() if postgres else ""
    nodes = [Node(folder, url) for _ in range(2 if postgres else 1)]
    balancer = Balancer([node.port for node in nodes])
    async with AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database(database_url(url, folder))))
        schema.migrate(database)
        plant_dailies(database, Settings().variants, system_clock())
        saboteur = Saboteur(nodes, balancer, database, postgres, random)
        for node in nodes:
            stack.push_async_callback(node.kill)
        await asyncio.gather(*(node.start() for node in nodes))
        listener = await stack.enter_async_context(serve(balancer.carry, "127.0.0.1", 0, compression=None))
        players = Players(f"127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}")
        plan = list(islice(cycle(saboteur.faults), faults))
        random.shuffle(plan)
        await _play_through(plan, saboteur, players, [Random(f"{seed} {seat}") for seat in range(seats)], show)

        problems = [*saboteur.problems, *stored_problems(database, players.told)]
        for node in nodes:
            async with Client(f"127.0.0.1:{node.port}") as client:
                problems += [problem async for problem in shown_problems(client, players.told)]
            problems += [f"a node logged {traceback}" for traceback in node.tracebacks]
    moves, ranked = sum(len(each.log) for each in players.told), sum(each.game.ranked for each in players.told)
    return Outcome(Counter(plan), moves, len(players.told), ranked, balancer.unavailable, balancer.resends, problems)


async def _play_through(
    plan: list[str], saboteur: Saboteur, players: Players, seats: list[Random], show: Callable[[str], None]
) -> None:
    """Raises if a player is refused anything, or if play doesn't resume."""
    async with asyncio.timeout(PATIENCE_SECONDS) as patience, asyncio.TaskGroup() as playing:
        for seat, random in enumerate(seats):
            playing.create_task(players.take_a_seat(seat, random))
        await saboteur.let_them_play()
        for number, fault in enumerate(plan, 1):
            show(f"fault {number} of {len(plan)}: {fault}")
            await saboteur.faults[fault]()
            await saboteur.let_them_play()
            patience.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
        players.is_time_to_stop = True
