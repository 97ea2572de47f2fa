"""What a move costs here, beside an echo, a bare durable server, and two game servers that answer from memory.

python -m benchmarks.moves [--peers FOLDER]
"""

import argparse
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.load.contenders import ECHO, FLOOR, contenders
from benchmarks.load.measuring import Figures, measure, print_head, print_row, run

LOADS = {
    "closed": (200, None, "200 players in a closed loop"),
    "paced": (2000, 2000, "2,000 players at a move a second"),
}


async def compare(options: argparse.Namespace, count: int, rate: int | None, title: str) -> None:
    every = contenders(options.peers)
    wanted = {name: start for name, start in every.items() if name in (ECHO, FLOOR) or options.only in name}
    async with AsyncExitStack() as stack:
        tables = {name: await stack.enter_async_context(start(count)) for name, start in wanted.items()}
        runs: dict[str, list[Figures]] = {name: [] for name in tables}
        # In turns, so that a noisy minute hits all alike. The first round only warms up.
        for _ in range(1 + options.rounds):
            for name, (server, players) in tables.items():
                runs[name].append(await measure(server, players, options.seconds, rate))
    medians = {name: Figures.median_of(figures[1:]) for name, figures in runs.items()}
    print_head(title, "server", "× echo", "× floor", "CPU µs a move", "moves a second", "p50 ms", "p99 ms", "MiB")
    for name, figures in medians.items():
        print_row(name, figures.cpu_us / medians[ECHO].cpu_us, figures.cpu_us / medians[FLOOR].cpu_us, *figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peers", type=Path, help="a scratch folder to install the peers into; needs Node 22 on PATH")
    parser.add_argument("--load", choices=LOADS, help="only this load")
    parser.add_argument("--only", default="", help="only the echo, the floor and the servers with this in their name")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for load in [options.load] if options.load else LOADS:
        run(compare(options, *LOADS[load]))


if __name__ == "__main__":
    main()
