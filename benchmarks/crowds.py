"""The server under crowds.

python -m benchmarks.crowds [connections] [midnight] [viewers] [churn]
"""

import argparse
import asyncio
import time
from functools import partial

from benchmarks.load import planting
from benchmarks.load.audience import Audience
from benchmarks.load.contenders import leave, seated
from benchmarks.load.measuring import Figures, measure, percentile, print_head, print_row, run
from benchmarks.load.planting import Account, plant_day, plant_games, plant_players
from benchmarks.load.players import FairdealPlayer, granted, in_waves, number_in, request, signed_in
from benchmarks.load.probes import COLUMNS, probes_of
from benchmarks.load.servers import DATABASES, fairdeal, scratch_database
from benchmarks.load.wire import Wire
from fairdeal_server.clock import SECOND, system_clock

PLAYERS = RATE = 2000
SECONDS = 20
CROWD = 5000


async def connections(options: argparse.Namespace) -> None:
    print_head(
        "Connections with a game open, at 1,000 moves a second in all",
        "connections",
        "KiB each",
        "CPU µs a move",
        "p99 ms",
    )
    with scratch_database() as few_games, scratch_database() as many_games:
        few = plant_games(few_games, plant_day(few_games), plant_players(few_games, 1000))
        many = plant_games(many_games, plant_day(many_games), plant_players(many_games, 10_000))
        async with fairdeal(few_games) as small, fairdeal(many_games) as large:
            empty = {small: small.memory_bytes(), large: large.memory_bytes()}
            tables = {
                s: await in_waves(partial(FairdealPlayer.join, s.port), a) for s, a in ((small, few), (large, many))
            }
            runs = [
                {server: await measure(server, tables[server], SECONDS, 1000) for server in tables} for _ in range(3)
            ]
            for server, players in tables.items():
                figures = Figures.median_of(each[server] for each in runs)
                each_kib = (server.memory_bytes() - empty[server]) / len(players) / 1024
                print_row(f"{len(players):,}", each_kib, figures.cpu_us, figures.p99_ms)
                leave(players)


async def midnight(options: argparse.Namespace) -> None:
    print_head("5,000 players start the new daily at once", "database", "median ms", "last ms", "errors")
    for kind in options.databases:
        with scratch_database(kind) as database:
            accounts = plant_players(database, CROWD)
            planting.plant_dailies(database, planting.date_of(0))
            ending = plant_day(database, 1, ends_in_ms=25 * SECOND)
            async with fairdeal(database) as server:
                wires = await in_waves(partial(signed_in, server.port), accounts)
                await _sleep_until(ending.ends_ms + 1)
                began = time.perf_counter()
                starts = await asyncio.gather(*(_start_daily(wire, str(id(wire))) for wire in wires))
                waits = [1000 * (answered - began) for answered, _ in starts]
                print_row(kind, percentile(waits, 0.5), max(waits), sum(not is_right for _, is_right in starts))
                for wire in wires:
                    wire.close()


async def _start_daily(wire: Wire, key: str) -> tuple[float, bool]:
    reply = await wire.ask(request(type="start", variant="vineyard", deal="daily", key=key))
    return time.perf_counter(), b'"ranked":true' in reply and planting.date_of(0).encode() in reply


async def viewers(options: argparse.Namespace) -> None:
    title = "5,000 viewers of a board with 50 results a second, beside 2,000 moves a second"
    print_head(title, "database", "median lag ms", "worst lag ms", "move p99 ms, alone", "beside", "ratio", *COLUMNS)
    for kind in options.databases:
        with scratch_database(kind) as database:
            day = plant_day(database)
            finishers = plant_games(database, day, plant_players(database, 50 * SECONDS + 60), ["vineyard"])
            movers = plant_games(database, day, plant_players(database, PLAYERS), ["grandfather"])
            async with seated(database, movers) as (server, players), probes_of(server.port) as probing:
                await measure(server, players, 3, RATE)
                async with probing.running():
                    alone = await measure(server, players, SECONDS, RATE)
                audience = Audience(server.port, CROWD, finishers[:60], finishers[60:], results_a_second=50)
                await audience.begin()
                async with probing.running():
                    beside = await measure(server, players, SECONDS, RATE)
                lags = await audience.lags_ms()
                moves = alone.p99_ms, beside.p99_ms, beside.p99_ms / alone.p99_ms
                print_row(kind, percentile(lags, 0.5), max(lags), *moves, *probing.p99_ms)


async def churn(options: argparse.Namespace) -> None:
    print_head("Players who come, play 30 moves and go, half of them resigning", "minute", "visits", "MiB")
    with scratch_database() as database:
        plant_day(database)
        accounts = plant_players(database, 20 * 60 * options.minutes)
        async with fairdeal(database) as server:
            began = time.perf_counter()
            for second in range(60 * options.minutes):
                await in_waves(partial(_visit, server.port), accounts[20 * second : 20 * second + 20])
                await asyncio.sleep(began + second + 1 - time.perf_counter())
                if second % 60 == 59:
                    print_row(1 + second // 60, f"{20 * (second + 1):,}", server.memory_bytes() / 2**20)


async def _visit(port: int, account: Account) -> None:
    wire = await signed_in(port, account)
    await granted(wire, type="subscribe", variant="grandfather")
    await granted(wire, type="unsubscribe")
    game = number_in(await granted(wire, type="start", variant="vineyard", deal="daily"), b"game")
    for version, move in enumerate(planting.daily_line("vineyard")[:30]):
        await granted(wire, type="move", game=game, version=version, move=move)
    if account.id % 2:
        await granted(wire, type="resign", game=game)
    wire.close()


async def _sleep_until(moment_ms: int) -> None:
    if moment_ms < system_clock():
        raise RuntimeError("Setting up took too long: this machine is too slow or too busy for the run")
    while (left_ms := moment_ms - system_clock()) > 0:
        await asyncio.sleep(left_ms / 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS, help=" ".join(SCENARIOS))
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--minutes", type=int, default=10, help="of churn")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {unknown.pop()}")
    for scenario in options.scenarios:
        run(SCENARIOS[scenario](options))


SCENARIOS = {scenario.__name__: scenario for scenario in (connections, midnight, viewers, churn)}

if __name__ == "__main__":
    main()
