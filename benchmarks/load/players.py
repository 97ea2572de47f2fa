"""Players that make one move when they are told to, and time the answer."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from itertools import cycle
from typing import TypeVar

from benchmarks.load.planting import LINES, Account
from benchmarks.load.wire import Wire

Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # from each move's sending to its answer
    errors: list[bytes] = field(default_factory=list)
    is_closed_loop: bool = False


class Player(ABC):
    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.tally = Tally()
        self.is_waiting = False
        self._sent = 0.0
        wire.on_message = self.on_message

    def move(self) -> None:
        self.is_waiting, self._sent = True, time.perf_counter()
        self.send_move()

    def answered(self) -> None:
        self.tally.seconds.append(time.perf_counter() - self._sent)

    def ready(self) -> None:
        self.is_waiting = False
        if self.tally.is_closed_loop:
            self.move()

    @abstractmethod
    def send_move(self) -> None: ...

    @abstractmethod
    def on_message(self, message: bytes) -> None: ...


class EchoPlayer(Player):
    @classmethod
    async def join(cls, port: int, number: int) -> Player:
        return cls(await Wire.open(port))

    def send_move(self) -> None:
        self.wire.send(b'{"id":1,"type":"move","game":1234,"version":56,"move":"t5-t10"}')

    def on_message(self, message: bytes) -> None:
        self.answered()
        self.ready()


class FairdealPlayer(Player):
    """Wins its ranked game from where it was left, and then one numbered deal after another."""

    def __init__(self, wire: Wire, account: Account) -> None:
        super().__init__(wire)
        self._game, self._line, self._version = account.game, account.line, account.version
        self._deals = cycle(list(LINES)[account.id % len(LINES) :] + list(LINES))

    @classmethod
    async def join(cls, port: int, account: Account) -> Player:
        wire = await signed_in(port, account)
        await granted(wire, type="resume", game=account.game)
        return cls(wire, account)

    @classmethod
    async def join_bare_server(cls, port: int, number: int) -> Player:
        wire = await Wire.open(port)
        variant, deal = list(LINES)[number % len(LINES)]
        game = number_in(await granted(wire, type="start", variant=variant, deal=deal), b"game")
        return cls(wire, Account(number, token="", game=game, line=LINES[variant, deal]))

    def send_move(self) -> None:
        move = self._line[self._version].encode()
        self.wire.send(b'{"id":1,"type":"move","game":%d,"version":%d,"move":"%s"}' % (self._game, self._version, move))

    def on_message(self, message: bytes) -> None:
        if not message.startswith(b'{"type":"game"'):
            self.tally.errors.append(message)
        elif self._version == len(self._line):
            self._game, self._line, self._version = number_in(message, b"game"), LINES[self._next_deal], 0
            self.ready()
        else:
            self.answered()
            self._version += 1
            if self._version < len(self._line):
                self.ready()
            else:
                self._start_another(message)

    def _start_another(self, last_message: bytes) -> None:
        if b'"status":"won"' not in last_message:
            self.tally.errors.append(last_message)
        variant, number = self._next_deal = next(self._deals)
        self.wire.send(request(type="start", variant=variant, deal=number, key=f"after {self._game}"))


def request(**fields: object) -> bytes:
    return json.dumps({"id": 1, **fields}).encode()


def number_in(reply: bytes, field: bytes) -> int:
    """Without the cost of parsing the rest."""
    start = reply.index(b'"%s":' % field) + len(field) + 3
    return int(reply[start : reply.index(b",", start)])


async def granted(wire: Wire, **fields: object) -> bytes:
    if (reply := await wire.ask(request(**fields))).startswith(b'{"type":"error"'):
        raise RuntimeError(reply.decode())
    return reply


async def signed_in(port: int, account: Account) -> Wire:
    wire = await Wire.open(port)
    await granted(wire, type="login", token=account.token)
    return wire


async def in_waves(join: Callable[[Item], Awaitable[Made]], items: Iterable[Item], size: int = 50) -> list[Made]:
    waiting = list(items)
    joined: list[Made] = []
    for start in range(0, len(waiting), size):
        joined += await asyncio.gather(*map(join, waiting[start : start + size]))
    return joined
