"""Viewers of Vineyard's board, and players who finish on it, in a process of their own so that they delay no mover."""

import asyncio
import multiprocessing
import time
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import Connection

from benchmarks.load.measuring import run
from benchmarks.load.planting import Account
from benchmarks.load.players import granted, in_waves, number_in, signed_in
from benchmarks.load.wire import Wire


class Audience:
    def __init__(
        self, port: int, viewers: int, early: Sequence[Account], finishers: Sequence[Account], results_a_second: int
    ) -> None:
        """The `early` ones finish beforehand, so that every push holds a full page."""
        self._pipe, theirs = multiprocessing.Pipe()
        arguments = (theirs, port, viewers, early, finishers, results_a_second)
        self._process = multiprocessing.get_context("spawn").Process(target=_main, args=arguments, daemon=True)

    async def begin(self) -> None:
        self._process.start()
        await asyncio.to_thread(self._pipe.recv)

    async def lags_ms(self) -> list[float]:
        """For each push to each viewer, how long ago the oldest result that was news in it had been acknowledged."""
        lags: list[float] = await asyncio.to_thread(self._pipe.recv)
        self._process.join()
        return lags


def _main(
    pipe: Connection, port: int, viewers: int, early: Sequence[Account], finishers: Sequence[Account], rate: int
) -> None:
    acknowledged: list[float] = []
    seen = [0] * viewers
    lags: list[float] = []

    def on_push(viewer: int, push: bytes) -> None:
        total = number_in(push, b"total") - len(early)
        if total > seen[viewer] and seen[viewer] < len(acknowledged):
            lags.append(1000 * (time.perf_counter() - acknowledged[seen[viewer]]))
        seen[viewer] = total

    async def view(viewer: int) -> None:
        wire = await Wire.open(port)
        await granted(wire, type="subscribe", variant="vineyard")
        wire.on_message = partial(on_push, viewer)

    async def sit_down(account: Account) -> tuple[Wire, int]:
        wire = await signed_in(port, account)
        await granted(wire, type="resume", game=account.game)
        return wire, account.game

    async def finish(wire: Wire, game: int, after_seconds: float = 0) -> None:
        await asyncio.sleep(after_seconds)
        await granted(wire, type="resign", game=game)
        acknowledged.append(time.perf_counter())

    async def watch() -> None:
        await asyncio.gather(*(finish(*seat) for seat in await in_waves(sit_down, early)))
        acknowledged.clear()
        seats = await in_waves(sit_down, finishers)
        await in_waves(view, range(viewers))
        pipe.send("ready")
        await asyncio.gather(*(finish(*seat, index / rate) for index, seat in enumerate(seats)))
        async with asyncio.timeout(30):
            while min(seen) < len(finishers):
                await asyncio.sleep(0.05)
        pipe.send(lags)

    run(watch())
