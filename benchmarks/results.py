"""Ranked results a second on nodes that share a PostgreSQL, in this checkout and at another git revision.

python -m benchmarks.results 543d5fd
"""

import argparse
import asyncio
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load.measuring import percentile, print_head, print_row, run
from benchmarks.load.planting import Account
from benchmarks.load.players import granted, in_waves, signed_in
from benchmarks.load.revision import CHECKOUT, checked_out, hosted
from benchmarks.load.wire import Wire

NODES = 3
AT_ONCE = (1, 30)  # on each node
RESULTS_A_ROUND = {1: 60, 30: 180}  # on each node
ROUNDS = 4  # the first only warms up

Seat = tuple[Wire, Account]


async def _one_move_from_winning(port: int, account: Account) -> Seat:
    wire = await signed_in(port, account)
    for version in range(account.version, len(account.line) - 1):
        await granted(wire, type="move", game=account.game, version=version, move=account.line[version])
    await granted(wire, type="resume", game=account.game)
    return wire, account


async def _win_in_turn(seats: Iterator[Seat], waits: list[float]) -> None:
    for wire, account in seats:
        began = time.perf_counter()
        await granted(wire, type="move", game=account.game, version=len(account.line) - 1, move=account.line[-1])
        waits.append(time.perf_counter() - began)
        wire.close()


async def _round(ports: Sequence[int], accounts: list[Account], at_once: int) -> tuple[float, float]:
    count = RESULTS_A_ROUND[at_once]
    seated = [
        iter(await in_waves(partial(_one_move_from_winning, port), [accounts.pop() for _ in range(count)], count))
        for port in ports
    ]
    waits: list[float] = []
    began = time.perf_counter()
    await asyncio.gather(*(_win_in_turn(seats, waits) for seats in seated for _ in range(at_once)))
    return len(waits) / (time.perf_counter() - began), 1000 * percentile(waits, 0.5)


async def compare(trees: dict[str, Path]) -> None:
    print_head(f"{NODES} nodes on one PostgreSQL", "results at once", "server", "results a second", "p50 ms")
    players = NODES * ROUNDS * sum(RESULTS_A_ROUND.values())
    older, newer = (hosted(tree, "PostgreSQL", players, NODES) for tree in trees.values())
    with older as then, newer as now:
        for at_once in AT_ONCE:
            runs: dict[str, list[tuple[float, float]]] = {name: [] for name in trees}
            for _ in range(ROUNDS):
                for name, (nodes, accounts) in zip(trees, (then, now), strict=True):
                    runs[name].append(await _round([node.port for node in nodes], accounts, at_once))
            for name, rounds in runs.items():
                print_row(NODES * at_once, name, *map(median, zip(*rounds[1:], strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("revision", help="a commit, tag or branch")
    revision = parser.parse_args().revision
    with checked_out(revision) as other:
        run(compare({revision: other, "this checkout": CHECKOUT}))


if __name__ == "__main__":
    main()
