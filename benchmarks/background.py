"""How long moves wait beside each kind of background work, and beside all of them at once.

python -m benchmarks.background [reviews] [backup] [closing] [webhooks] [export] [deletion] [all]
"""

import argparse
import asyncio
import time

from benchmarks.load import probes
from benchmarks.load.contenders import seated
from benchmarks.load.measuring import measure, print_head, print_row, run
from benchmarks.load.planting import plant_day, plant_games, plant_players
from benchmarks.load.servers import DATABASES, scratch_database
from benchmarks.load.side_work import SideWork
from tests.support.chat import StandInChat

PLAYERS = RATE = 2000
KINDS = {
    "reviews": [SideWork.reviews],
    "backup": [SideWork.backup],
    "closing": [SideWork.closing],
    "webhooks": [SideWork.webhooks],
    "export": [SideWork.export],
    "deletion": [SideWork.deletion],
    "all": [SideWork.reviews, SideWork.backup, SideWork.closing, SideWork.webhooks, SideWork.deletion],
}


async def trace(kind: str, names: list[str], seconds: float) -> None:
    chat = StandInChat()
    with scratch_database(kind) as database:
        accounts = plant_players(database, PLAYERS)
        side_work = SideWork(database, accounts, past_days=3 * len(names), chat=chat)
        planted = [[plant(side_work) for plant in KINDS[name]] for name in names]
        async with (
            chat,
            seated(database, plant_games(database, plant_day(database), accounts)) as (server, players),
            probes.probes_of(server.port) as probing,
        ):
            await measure(server, players, 3, RATE)
            for name, works in zip(names, planted, strict=True):
                # Just before each, as the machine drifts and the players pass from their dailies to practice.
                async with probing.running():
                    alone = await measure(server, players, seconds, RATE)
                steps = [work(server.port) for work in works]
                await asyncio.gather(*map(anext, steps))
                began = time.perf_counter()
                async with probing.running():
                    working = asyncio.gather(*(anext(rest, None) for rest in steps))
                    beside = await measure(server, players, 2, RATE, and_until=working)
                took, ratio = time.perf_counter() - began, beside.p99_ms / alone.p99_ms
                print_row(kind, name, took, beside.cpu_us, alone.p99_ms, beside.p99_ms, ratio, *probing.p99_ms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="*", default=list(KINDS), help=" ".join(KINDS))
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--seconds", type=float, default=15, help="of moves alone, before each kind")
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(KINDS):
        parser.error(f"there is no kind of work {unknown.pop()}")
    title = "2,000 players at a move a second, for as long as the work lasts. All times are a p99 in ms"
    print_head(title, "database", "work", "s", "CPU µs a move", "alone", "beside", "ratio", *probes.COLUMNS)
    for kind in options.databases:
        run(trace(kind, options.kinds, options.seconds))


if __name__ == "__main__":
    main()
