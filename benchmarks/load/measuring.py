"""Drives players for a set time, and prints what it cost."""

import asyncio
import gc
import resource
import time
from collections.abc import Awaitable, Coroutine, Iterable, Sequence
from itertools import cycle
from statistics import median
from typing import Any, NamedTuple, TypeVar

import uvloop

from benchmarks.load.players import Player, Tally
from benchmarks.load.servers import Running

Outcome = TypeVar("Outcome")


class Figures(NamedTuple):
    cpu_us: float  # the server's, for each move
    moves_a_second: float
    p50_ms: float
    p99_ms: float
    memory_mib: float

    @classmethod
    def median_of(cls, runs: Iterable["Figures"]) -> "Figures":
        return cls(*map(median, zip(*runs, strict=True)))


async def measure(
    server: Running,
    players: Sequence[Player],
    seconds: float,
    rate: float | None = None,
    and_until: Awaitable[object] | None = None,
) -> Figures:
    """With a `rate`, the players take turns at that many moves a second in all. Without, each moves when answered."""
    await _until_idle(players)
    tally = Tally(is_closed_loop=rate is None)
    for player in players:
        player.tally = tally
    gc.collect()
    gc.disable()  # a pause of the generator's would count against the server
    began, cpu_before = time.perf_counter(), server.cpu_seconds()
    end = asyncio.gather(asyncio.sleep(seconds), *filter(None, [and_until]))
    if rate:
        await _pace(players, rate, end)
    else:
        for player in players:
            player.move()
    await end
    tally.is_closed_loop = False
    await _until_idle(players)
    took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu_before
    gc.enable()
    moves = len(tally.seconds)
    p50, p99 = (1000 * percentile(tally.seconds, share) for share in (0.5, 0.99))
    return Figures(1e6 * cpu / moves, moves / took, p50, p99, server.memory_bytes() / 2**20)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def print_row(*cells: object) -> None:
    """A row of a Markdown table."""
    shown = [(f"{cell:,.0f}" if cell >= 100 else f"{cell:.1f}") if isinstance(cell, float) else cell for cell in cells]
    print("|", " | ".join(map(str, shown)), "|", flush=True)


def print_head(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    print_row(*cells)
    print_row(*["---"] * len(cells))


def run(benchmark: Coroutine[Any, Any, Outcome]) -> Outcome:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return uvloop.run(benchmark)


async def _pace(players: Sequence[Player], rate: float, end: asyncio.Future[Any]) -> None:
    began, turns, taken = time.perf_counter(), cycle(players), 0
    while not end.done():
        elapsed = time.perf_counter() - began
        while taken < elapsed * rate:
            taken += 1
            if not (player := next(turns)).is_waiting:
                player.move()
        await asyncio.sleep(0.001)


async def _until_idle(players: Sequence[Player]) -> None:
    async with asyncio.timeout(60):
        while any(player.is_waiting for player in players):
            if errors := players[0].tally.errors:
                raise RuntimeError(f"{len(errors)} errors, such as {errors[0].decode()}")
            await asyncio.sleep(0.01)
