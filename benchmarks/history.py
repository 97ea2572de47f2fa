"""What a million stored games cost: beside a tenth of them for the boards, and beside none for starting and moving.

    python -m benchmarks.history [--database PostgreSQL]

On SQLite it takes about 4 GB of disk. On PostgreSQL it stores no logs, and times the boards only.
"""

import argparse
import time
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.load.contenders import seated
from benchmarks.load.history import plant_history
from benchmarks.load.measuring import Figures, measure, print_head, print_row, run
from benchmarks.load.planting import Account, plant_day, plant_games, plant_players
from benchmarks.load.players import granted, number_in, signed_in
from benchmarks.load.servers import DATABASES, fairdeal, scratch_database
from fairdeal_server.db.database import Database

DAYS = 20
ASKERS = 60


async def compare_boards(filled: dict[Database, list[Account]], date: str) -> None:
    async with AsyncExitStack() as stack:
        wires = {}
        for database, accounts in filled.items():
            server = await stack.enter_async_context(fairdeal(database))
            askers = accounts[:: len(accounts) // ASKERS]
            wires[len(accounts)] = [await signed_in(server.port, account) for account in askers]
        print_head("Median time to answer", "request", "a tenth, ms", "all, ms", "ratio", "slowest of all, ms")
        # Each has the asker's own row. `offset` is a share of the table.
        questions: dict[str, tuple[dict[str, object], float]] = {
            "a board's first page": ({"type": "board", "date": date}, 0),
            "a board's page 90% down": ({"type": "board", "date": date}, 0.9),
            "your own rank": ({"type": "board", "date": date, "limit": 0}, 0),
            "a week's table": ({"type": "season", "date": date, "period": "week"}, 0),
            "the all-time table, 90% down": ({"type": "season", "period": "all"}, 0.9),
        }
        for name, (fields, share) in questions.items():
            took: dict[int, list[float]] = {size: [] for size in wires}
            for asker in range(ASKERS):
                for size, times in took.items():
                    began = time.perf_counter()
                    reply = await granted(wires[size][asker], variant="vineyard", offset=int(share * size), **fields)
                    times.append(1000 * (time.perf_counter() - began))
                    if number_in(reply, b"total") != size or b'"me":null' in reply:
                        raise RuntimeError(f"A wrong answer: {reply[:300]!r}")
            tenth, whole = took.values()
            print_row(name, median(tenth), median(whole), median(whole) / median(tenth), max(whole))


async def compare_moves(databases: dict[str, Database]) -> None:
    start_ups: dict[str, list[float]] = {name: [] for name in databases}
    for _ in range(5):
        for name, database in databases.items():
            began = time.perf_counter()
            async with fairdeal(database):
                start_ups[name].append(1000 * (time.perf_counter() - began))
    async with AsyncExitStack() as stack:
        tables = {}
        for name, database in databases.items():
            accounts = plant_games(database, plant_day(database), plant_players(database, 200))
            tables[name] = await stack.enter_async_context(seated(database, accounts))
        runs = [{name: await measure(*table, seconds=5) for name, table in tables.items()} for _ in range(4)]
    print_head("200 players in a closed loop", "stored games", "start-up ms", "CPU µs a move", "p99 ms")
    for name in databases:
        figures = Figures.median_of(each[name] for each in runs[1:])
        print_row(name, median(start_ups[name]), figures.cpu_us, figures.p99_ms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="SQLite")
    parser.add_argument("--players", type=int, default=50_000, help=f"each has {DAYS} games")
    options = parser.parse_args()
    kind = options.database
    with scratch_database(kind) as tenth, scratch_database(kind) as whole:
        filled = {}
        for database, players in ((tenth, options.players // 10), (whole, options.players)):
            filled[database], days = plant_history(database, players, DAYS, with_logs=kind == "SQLite")
            plant_day(database)
        run(compare_boards(filled, days[-1].date))
        if whole.file:
            games, moves = DAYS * options.players, days[-1].dailies["vineyard"].par
            print(f"\n{whole.file.stat().st_size // games:,} bytes a game of {moves} moves, with its share of all else")
            with scratch_database() as empty:
                plant_day(empty)
                run(compare_moves({"none": empty, f"{games:,}": whole}))


if __name__ == "__main__":
    main()
