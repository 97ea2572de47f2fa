"""What a million stored games cost: beside a tenth of them for the boards, and beside none for starting and moving.

    python -m benchmarks.history [--database PostgreSQL] [--tables-only] [--players 1000 --days 500]

On SQLite it takes about 4 GB of disk. With --tables-only, and on PostgreSQL, it stores no logs and times no moves.
"""

import argparse
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import product
from statistics import fmean, median

from benchmarks.load.contenders import seated
from benchmarks.load.history import plant_history
from benchmarks.load.measuring import Figures, measure, print_head, print_row, run
from benchmarks.load.planting import VARIANTS, Account, plant_day, plant_games, plant_players
from benchmarks.load.players import granted, number_in, signed_in
from benchmarks.load.servers import DATABASES, fairdeal, scratch_database
from fairdeal_protocol import OVERALL
from fairdeal_server.db.database import Database
from fairdeal_server.features.league.season_chart import LINES

ASKERS = 60


async def compare_boards(filled: dict[Database, list[Account]], date: str) -> None:
    async with AsyncExitStack() as stack:
        wires = {}
        for database, accounts in filled.items():
            server = await stack.enter_async_context(fairdeal(database))
            askers = [accounts[number * len(accounts) // ASKERS] for number in range(ASKERS)]
            wires[len(accounts)] = [await signed_in(server.port, account) for account in askers]
        columns = ("a tenth, ms", "all, ms", "ratio", "against a board's first page", "slowest of all, ms")
        print_head("Median time to answer", "request", *columns)
        overall = {"type": "season", "variant": OVERALL, "date": date}
        # Each has the asker's own row. `offset` is a share of the table.
        questions: dict[str, tuple[dict[str, object], float]] = {
            "a board's first page": ({"type": "board", "date": date}, 0),
            "a board's page 90% down": ({"type": "board", "date": date}, 0.9),
            "your own rank": ({"type": "board", "date": date, "limit": 0}, 0),
            "a week's table": ({"type": "season", "date": date, "period": "week"}, 0),
            "the all-time table, 90% down": ({"type": "season", "period": "all"}, 0.9),
            "overall, a week": (overall | {"period": "week"}, 0),
            "overall, a month": (overall | {"period": "month"}, 0),
            "overall, all time": (overall | {"period": "all"}, 0),
            "overall, all time, 90% down": (overall | {"period": "all"}, 0.9),
            "overall, your own rank": (overall | {"period": "all", "limit": 0}, 0),
            "the chart of overall, all time": (overall | {"type": "season_chart", "period": "all"}, 0),
        }
        took: dict[tuple[str, int], list[float]] = defaultdict(list)
        # The questions take turns, so that a busy moment of the machine slows them all alike.
        for asker, (name, (fields, share)), size in product(range(ASKERS), questions.items(), wires):
            began = time.perf_counter()
            reply = await granted(wires[size][asker], **{"variant": "vineyard", "offset": int(share * size)} | fields)
            took[name, size].append(1000 * (time.perf_counter() - began))
            if not _is_whole(reply, size):
                raise RuntimeError(f"A wrong answer: {reply[:300]!r}")
        board = median(took["a board's first page", max(wires)])
        for name in questions:
            tenth, whole = (took[name, size] for size in wires)
            ratios = median(whole) / median(tenth), median(whole) / board
            print_row(name, median(tenth), median(whole), *ratios, max(whole))


def _is_whole(reply: bytes, players: int) -> bool:
    if b'"lines":' in reply:
        return reply.count(b'"name":') == LINES
    return number_in(reply, b"total") == players and b'"me":null' not in reply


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
    parser.add_argument("--players", type=int, default=50_000)
    parser.add_argument("--days", type=int, default=10, help="each player has two games on each")
    parser.add_argument("--tables-only", action="store_true")
    options = parser.parse_args()
    kind = options.database
    with_logs = kind == "SQLite" and not options.tables_only
    with scratch_database(kind) as tenth, scratch_database(kind) as whole:
        filled = {}
        for database, players in ((tenth, options.players // 10), (whole, options.players)):
            filled[database], days = plant_history(database, players, options.days, with_logs, VARIANTS)
            plant_day(database)
        run(compare_boards(filled, days[-1].date))
        if with_logs and whole.file:
            games = len(VARIANTS) * options.days * options.players
            moves = round(fmean(daily.par for daily in days[-1].dailies.values()))
            print(f"\n{whole.file.stat().st_size // games:,} bytes a game of {moves} moves, with its share of all else")
            with scratch_database() as empty:
                plant_day(empty)
                run(compare_moves({"none": empty, f"{games:,}": whole}))


if __name__ == "__main__":
    main()
