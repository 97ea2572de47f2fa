"""Players who use the client library as it comes, and write down what the server has acknowledged."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass, field
from itertools import count
from random import Random

from fairdeal_client import Client, Refused
from fairdeal_protocol.replies import Game
from tests.support.lines import numbers_with_lines, winning_line
from tests.support.server import planted_number

THINKING_SECONDS = 0.02  # at most
CLOCK_NOISE_MS = 1000


@dataclass
class Told:
    """One game, as its player knows it."""

    name: str
    first: Game
    game: Game  # the newest reply
    log: list[str] = field(default_factory=list)
    taken_back_to: list[int] = field(default_factory=list)  # the versions to which acknowledged moves were lost
    has_shrunk: bool = False  # its time, from one reply to the next

    def hear(self, game: Game, move: str | None = None) -> None:
        self.has_shrunk |= game.elapsed_ms < self.game.elapsed_ms - CLOCK_NOISE_MS
        self.log += [move] if move else []
        if game.version < len(self.log):
            self.taken_back_to.append(game.version)
            del self.log[game.version :]
        self.game = game


class Players:
    def __init__(self, url: str) -> None:
        self.told: list[Told] = []
        self.is_time_to_stop = False
        self._url = url

    async def take_a_seat(self, seat: int, random: Random) -> None:
        """One new player after another plays both dailies and a practice game."""
        async with Client(self._url, patience=None) as client:
            for number in count():
                name = (await client.register(f"Player {seat}.{number}")).name
                practice = random.choice(numbers_with_lines("grandfather"))
                for variant, deal in (("vineyard", "daily"), ("grandfather", "daily"), ("grandfather", practice)):
                    first = await _start(client, variant, deal)
                    self.told.append(told := Told(name, first, first))
                    await self._play(client, told, random)
                    if self.is_time_to_stop:
                        return

    async def _play(self, client: Client, told: Told, random: Random) -> None:
        plan = [] if _is_over(told.game) else _plan(told.game, random)  # its day may have passed as it was dealt
        while told.game.version < len(plan) and not _is_over(told.game) and not self.is_time_to_stop:
            move = plan[told.game.version]
            await _ask(client, told, client.move(told.game, move), move)
            await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
        if not _is_over(told.game):
            await _ask(client, told, client.resign(told.game.game), None)


async def _start(client: Client, variant: str, deal: int | str) -> Game:
    """The library asks for a daily by its date, which a fault may have taken away since it looked."""
    while True:
        try:
            return await client.start(variant, deal)
        except Refused as refusal:
            if refusal.code not in ("not_found", "locked"):
                raise


async def _ask(client: Client, told: Told, request: Awaitable[Game], move: str | None) -> None:
    """The two refusals that a fault may cause: a day that has closed, and moves that the database has lost."""
    try:
        told.hear(await request, move)
    except Refused as refusal:
        if refusal.code not in ("stale", "game_over"):
            raise
        told.hear(await client.resume(told.game.game))


def _is_over(game: Game) -> bool:
    return game.status in ("won", "lost")


def _plan(game: Game, random: Random) -> list[str]:
    """A win, or the beginning of one, after a few moves that are taken back."""
    number = game.deal if isinstance(game.deal, int) else planted_number(game.variant, game.deal)
    line: list[str] = winning_line(game.variant, number)
    wasted = [next(move for move in game.legal if move != "draw"), "undo"] * random.randrange(4)
    return wasted + (line if random.random() < 0.5 else line[: random.randrange(40)])
