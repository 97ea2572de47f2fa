"""What a move costs in this checkout, beside what it cost at another git revision. Both use the installed packages.

python -m benchmarks.revisions 543d5fd
"""

import argparse
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load.contenders import Table, leave
from benchmarks.load.measuring import Figures, measure, print_head, print_row, run
from benchmarks.load.players import FairdealPlayer, in_waves
from benchmarks.load.revision import CHECKOUT, checked_out, hosted
from benchmarks.load.servers import DATABASES
from benchmarks.moves import LOADS


@asynccontextmanager
async def seated_at(tree: Path, database: str, count: int) -> AsyncIterator[Table]:
    with hosted(tree, database, count) as ((server,), accounts):
        players = await in_waves(partial(FairdealPlayer.join, server.port), accounts)
        yield server, players
        leave(players)


async def compare(options: argparse.Namespace, other: Path, count: int, rate: int | None, title: str) -> None:
    async with seated_at(other, options.database, count) as then, seated_at(CHECKOUT, options.database, count) as now:
        tables = {options.revision: then, "this checkout": now}
        runs: dict[str, list[Figures]] = {name: [] for name in tables}
        # In turns, and each first in every other round, so that drift hits both alike. The first round only warms up.
        for number in range(1 + options.rounds):
            for name in sorted(tables, reverse=bool(number % 2)):
                runs[name].append(await measure(*tables[name], options.seconds, rate))
    print_head(f"{title}, {options.database}", "server", "CPU µs a move", "moves a second", "p50 ms", "p99 ms", "MiB")
    for name, figures in runs.items():
        print_row(name, *Figures.median_of(figures[1:]))
    ratios = [new.cpu_us / old.cpu_us for old, new in zip(*runs.values(), strict=True)][1:]
    spread = f"from {min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} rounds"
    print(f"\nA move takes {median(ratios):.2f} times the CPU that it did at {options.revision} ({spread}).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision", help="a commit, tag or branch")
    parser.add_argument("--database", choices=DATABASES, default=DATABASES[0])
    parser.add_argument("--load", choices=LOADS, help="only this load")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    with checked_out(options.revision) as other:
        for load in [options.load] if options.load else LOADS:
            run(compare(options, other, *LOADS[load]))


if __name__ == "__main__":
    main()
