"""Players who use the client library as it comes, and write down what the server has acknowledged."""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from random import Random

from fairdeal_client import Client
from fairdeal_protocol.replies import Game
from tests.support.lines import numbers_with_lines, winning_line
from tests.support.server import planted_number

THINKING_SECONDS = 0.02  # at most


@dataclass
class Told:
    """One game, as its player knows it."""

    name: str
    game: Game  # the newest reply
    log: list[str] = field(default_factory=list)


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
                    self.told.append(told := Told(name, await client.start(variant, deal)))
                    await self._play(client, told, random)
                    if self.is_time_to_stop:
                        return

    async def _play(self, client: Client, told: Told, random: Random) -> None:
        for move in _plan(told.game, random):
            if self.is_time_to_stop:
                break
            told.game = await client.move(told.game, move)
            told.log.append(move)
            await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
        if told.game.status not in ("won", "lost"):
            told.game = await client.resign(told.game.game)


def _plan(game: Game, random: Random) -> list[str]:
    """A win, or the beginning of one, after a few moves that are taken back."""
    number = game.deal if isinstance(game.deal, int) else planted_number(game.variant, game.deal)
    line: list[str] = winning_line(game.variant, number)
    wasted = [next(move for move in game.legal if move != "draw"), "undo"] * random.randrange(4)
    return wasted + (line if random.random() < 0.5 else line[: random.randrange(40)])
