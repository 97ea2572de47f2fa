"""What a move costs in this checkout, beside what it cost at another git revision. Both use the installed packages.

python -m benchmarks.revisions 543d5fd
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load.contenders import Table, leave
from benchmarks.load.measuring import Figures, measure, print_head, print_row, run
from benchmarks.load.planting import Account
from benchmarks.load.players import FairdealPlayer, in_waves
from benchmarks.load.servers import DATABASES, Running
from benchmarks.moves import LOADS

CHECKOUT = Path(__file__).resolve().parents[1]


@asynccontextmanager
async def seated_at(tree: Path, database: str, count: int) -> AsyncIterator[Table]:
    path = os.pathsep.join(map(str, (tree, tree / "server", tree / "client")))
    command = [sys.executable, "-P", str(CHECKOUT / "benchmarks/load/host.py"), database, str(count)]
    environment = os.environ | {"PYTHONPATH": path}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout
        source, port, pid, accounts = json.loads(host.stdout.readline() or sys.exit(f"No server started in {tree}"))
        if not Path(source).is_relative_to(tree):
            sys.exit(f"The server was imported from {source}, and not from {tree}")
        players = await in_waves(partial(FairdealPlayer.join, port), (Account(*fields) for fields in accounts))
        yield Running(port, pid), players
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
    archive = subprocess.run(["git", "archive", options.revision], cwd=CHECKOUT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(archive.returncode)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        for load in [options.load] if options.load else LOADS:
            run(compare(options, Path(folder), *LOADS[load]))


if __name__ == "__main__":
    main()
