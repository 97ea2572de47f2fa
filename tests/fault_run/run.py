"""One run, on SQLite with one node or on PostgreSQL with two."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from websockets.asyncio.server import serve

from fairdeal_client import Client
from fairdeal_server.clock import DAY, HOUR
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.features.dailies import days
from fairdeal_server.settings import Settings
from tests.fault_run.balancer import Balancer
from tests.fault_run.clock_faults import ClockFaults
from tests.fault_run.data_faults import DataFaults
from tests.fault_run.false_clock import FalseClock
from tests.fault_run.node import Node
from tests.fault_run.players import Players
from tests.fault_run.recount import day_problems, shown_problems, stored_problems
from tests.fault_run.saboteur import Saboteur
from tests.fault_run.slips import Slips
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
    lost_moves: int
    days_closed: int
    problems: list[str]


async def run_faults(
    folder: Path, postgres: Postgres | None, faults: int, seats: int, seed: int, show: Callable[[str], None]
) -> Outcome:
    """The seed settles the faults' order and what is played. Where each fault strikes is up to the scheduler."""
    random, url, clock = Random(seed), postgres.new_database() if postgres else "", FalseClock(folder / "clock")
    clock.step(milliseconds=12 * HOUR - clock.now() % DAY)  # to noon, so that only the run ends a day
    nodes = [Node(folder, url, clock) for _ in range(2 if postgres else 1)]
    balancer = Balancer([node.port for node in nodes])
    async with AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database(database_url(url, folder))))
        schema.migrate(database)
        plant_dailies(database, Settings().variants, clock.now())
        saboteur = Saboteur(nodes, balancer, database, postgres, random)
        for node in nodes:
            stack.push_async_callback(node.kill)
        await asyncio.gather(*(node.start() for node in nodes))
        listener = await stack.enter_async_context(serve(balancer.carry, "127.0.0.1", 0, compression=None))
        address = f"127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}"
        players = Players(address)
        clocks, data = ClockFaults(clock, balancer, database, random), DataFaults(address, balancer, database, random)
        slips = Slips(folder, url, clock, nodes, balancer, database, random, clocks.pass_a_day)
        kinds = (
            saboteur.faults
            | slips.faults
            | {
                "clock jumps ahead": clocks.jump_ahead_and_back,
                "clock steps back": clocks.step_back_and_ahead,
                "a day passes at once": clocks.pass_a_day,
                "newest moves lost": data.lose_newest_moves,
                "damaged row": data.damage_a_row,
            }
        )
        plan = list(islice(cycle(kinds), faults))
        random.shuffle(plan)
        await _play_through(plan, kinds, balancer, players, seats, seed, show)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await clocks.pass_a_day()

        others = [*saboteur.own_games, *slips.own_games, *data.damaged_games]
        problems = [*saboteur.problems, *slips.problems, *clocks.problems, *day_problems(database, data.damaged_games)]
        problems += stored_problems(database, players.told, others, data.cut_back_to)
        for node in nodes:
            async with Client(f"127.0.0.1:{node.port}") as client:
                problems += [problem async for problem in shown_problems(client, players.told)]
            problems += [f"a node logged {traceback}" for traceback in node.tracebacks]
        with database.reading() as connection:
            days_closed = days.count(connection) - 1
    return Outcome(
        faults=Counter(plan),
        moves=balancer.granted.total(),
        games=len(players.told),
        ranked=sum(each.first.ranked for each in players.told),
        unavailable=balancer.unavailable,
        resends=balancer.resends,
        lost_moves=data.lost_moves,
        days_closed=days_closed,
        problems=problems,
    )


async def _play_through(
    plan: list[str],
    kinds: Mapping[str, Callable[[], Awaitable[None]]],
    balancer: Balancer,
    players: Players,
    seats: int,
    seed: int,
    show: Callable[[str], None],
) -> None:
    """Raises if a player gets a refusal that no fault accounts for, or if play doesn't resume."""
    pace = Random(seed)
    async with asyncio.timeout(PATIENCE_SECONDS) as patience, asyncio.TaskGroup() as playing:
        for seat in range(seats):
            playing.create_task(players.take_a_seat(seat, Random(f"{seed} {seat}")))
        await balancer.let_them_play(pace)
        for number, fault in enumerate(plan, 1):
            show(f"fault {number} of {len(plan)}: {fault}")
            await kinds[fault]()
            await balancer.let_them_play(pace)
            patience.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
        players.is_time_to_stop = True
