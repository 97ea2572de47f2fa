"""What a server needs of a small machine: `python -m benchmarks.small_machine --help`.

It measures an idle server's CPU, and the peak of a server's and its workers' memory. The server is told that the
machine has 512 MB. The exit status is 1 if a target is missed.
"""

import asyncio
import os
import random
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import LINES, VARIANTS
from benchmarks.load.servers import SERVER, Running, launched
from fairdeal_client import Client
from fairdeal_protocol import replies
from tests.support.postgres import free_port

MOST_IDLE_PERCENT, MOST_MB, LONGEST_COMMAND_SECONDS = 0.3, 300, 1
REVIEWS_OF_EACH_KIND = 2


def memory_mb(server: Running) -> float:
    """Returns the proportional set size of the server and its workers together."""
    total = 0
    for process in (server.process, *server.process.children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


async def peak_during(server: Running, work: Awaitable[object]) -> float:
    task, peak = asyncio.ensure_future(work), 0.0
    while not task.done():
        peak = max(peak, memory_mb(server))
        await asyncio.wait([task], timeout=0.02)
    await task
    return peak


async def until_quiet(server: Running) -> None:
    """Waits until no worker has used the CPU for two seconds."""
    before = None
    while before != (used := [(child.pid, child.cpu_times().user) for child in server.process.children()]):
        before = used
        await asyncio.sleep(2)


async def first_start(client: Client, server: Running) -> None:
    await client.today()
    await until_quiet(server)


async def reviews(client: Client) -> None:
    """Reviews the longest wins that there are, which have the most to improve on, and games played at random."""
    chance = random.Random(1)
    for variant in VARIANTS:
        numbers = sorted((number for name, number in LINES if name == variant), key=lambda n: -len(LINES[variant, n]))
        for number in numbers[:REVIEWS_OF_EACH_KIND]:
            won, lost = await client.start(variant, number), await client.start(variant, number)
            for move in LINES[variant, number]:
                won = await client.move(won, move)
            while lost.legal and lost.version < 30:
                lost = await client.move(lost, chance.choice(lost.legal))
            await client.resign(lost.game)
            for game in (won, lost):
                await client.review(game.game, wait=True)


async def tournament(client: Client) -> None:
    code = (await client.tournament_create("Twelve", list(VARIANTS) * 6, minutes=60)).code
    while (await client.tournament(code)).state == "waiting":
        await asyncio.sleep(0.5)


async def idle_percent(server: Running, seconds: float) -> float:
    """Counts the workers too. It reads the scheduler's nanoseconds, as `cpu_times` moves in steps of 10 ms."""

    def cpu_seconds() -> float:
        pids = [process.pid for process in (server.process, *server.process.children())]
        files = [file for pid in pids for file in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        return sum(int(file.read_text().split()[0]) for file in files) / 1e9

    before = cpu_seconds()
    await asyncio.sleep(seconds)
    return 100 * (cpu_seconds() - before) / seconds


async def slowest_command_seconds(client: Client, folder: Path) -> float:
    """Returns the longest time from a command's end to the push that tells a player of it, in ten tries."""
    slowest, chance = 0.0, random.Random(1)
    async with client.follow(replies.About) as feed:
        for name in map(str, range(10)):
            await asyncio.sleep(chance.random())
            command = [SERVER, "settings", "set", f"name={name}", "--data-dir", str(folder)]
            await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
            ended = time.perf_counter()
            async for about in feed:
                if about.name == name:
                    break
            slowest = max(slowest, time.perf_counter() - ended)
    return slowest


@asynccontextmanager
async def new_server(folder: Path, machine_mb: int) -> AsyncIterator[Running]:
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "kernels")  # so that it compiles the solver, as a first start does
    port = free_port()
    async with launched(
        [SERVER, "serve", "--port", port, "--data-dir", folder, "--set", f"memory_mb={machine_mb}"], port
    ) as server:
        yield server


async def measure(folder: Path, machine_mb: int, idle_seconds: float) -> bool:
    async with new_server(folder, machine_mb) as server, Client(f"127.0.0.1:{server.port}") as client:
        print_head(f"Peak memory, told that the machine has {machine_mb} MB", "work", "MB (PSS)")
        await client.register("Ann")
        peaks = []
        for name, work in (
            ("a first start, with the deals of four days", first_start(client, server)),
            ("eight reviews", reviews(client)),
            ("a tournament of 12", tournament(client)),
        ):
            peaks.append(await peak_during(server, work))
            print_row(name, peaks[-1])
        print_row(
            "a password's hash, beside a worker at rest", await peak_during(server, client.set_password("secret"))
        )
        await until_quiet(server)
        idle = await idle_percent(server, idle_seconds)
        command = await slowest_command_seconds(client, folder)
    print(f"\nIdle, with one player connected: {idle:.2f}% of a core. A command was taken in within {command:.2f} s")
    return max(peaks) < MOST_MB and idle <= MOST_IDLE_PERCENT and command <= LONGEST_COMMAND_SECONDS


def main(
    machine_mb: Annotated[int, typer.Option(help="The server's memory_mb.")] = 512,
    idle_seconds: Annotated[float, typer.Option(min=1, help="The rarest chores come every 300.")] = 300,
) -> None:
    with TemporaryDirectory() as folder:
        raise typer.Exit(not run(measure(Path(folder), machine_mb, idle_seconds)))


if __name__ == "__main__":
    typer.run(main)
