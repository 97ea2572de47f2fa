"""The floor: the least that a durable solitaire server has to do for a move. Takes a port and a folder.

It has Fairdeal's rules and view, and answers a move after one batched and synced insert. It has no accounts, access
checks, limits, seals or results.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path

import msgspec
import uvloop
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.server import ServerProtocol

from fairdeal_protocol import requests
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.game import Game
from fairdeal_server.play.record import GameInfo, LiveGame
from fairdeal_server.play.views import game_view

Row = tuple[int, int, str]  # a game's id, its version, and the move

_decode = msgspec.json.Decoder(requests.Start | requests.Move).decode
_game_ids = count(1)


class Log:
    """Inserts all the moves that are waiting in one commit, and then calls their players back."""

    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(folder / "bare.db", isolation_level=None, check_same_thread=False)
        self._database.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            CREATE TABLE moves (game INTEGER, version INTEGER, move TEXT, PRIMARY KEY (game, version)) WITHOUT ROWID;
        """)
        self._waiting: dict[Row, Callable[[], None]] = {}
        self._has_rows = asyncio.Event()

    def add(self, row: Row, on_commit: Callable[[], None]) -> None:
        self._waiting[row] = on_commit
        self._has_rows.set()

    async def write_for_ever(self) -> None:
        while True:
            await self._has_rows.wait()
            self._has_rows.clear()
            batch, self._waiting = self._waiting, {}
            statement = f"INSERT INTO moves VALUES {', '.join(['(?, ?, ?)'] * len(batch))}"
            await asyncio.to_thread(self._database.execute, statement, list(chain.from_iterable(batch)))
            for on_commit in batch.values():
                on_commit()


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport
    _live: LiveGame

    def __init__(self, log: Log) -> None:
        self._log = log
        self._websocket = ServerProtocol()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            if isinstance(event, Frame):
                self._answer(_decode(event.data))
            elif isinstance(event, Request):
                self._websocket.send_response(self._websocket.accept(event))
                self._transport.writelines(self._websocket.data_to_send())

    def _answer(self, request: requests.Start | requests.Move) -> None:
        if isinstance(request, requests.Start):
            cards = numbered_deal(int(request.deal))
            info = GameInfo(
                id=next(_game_ids), player_id=0, name="", variant=request.variant, cards=cards, started_ms=0
            )
            self._live = LiveGame(info, Game.deal(VARIANTS[request.variant], cards), 0)
            self._send_game()
        else:
            self._live = LiveGame(self._live.info, self._live.game.play(request.move), 0)
            self._log.add((request.game, request.version, request.move), self._send_game)

    def _send_game(self) -> None:
        self._websocket.send_text(msgspec.json.encode(game_view(self._live, 0)))
        if not self._transport.is_closing():
            self._transport.writelines(self._websocket.data_to_send())


async def main(port: int, folder: Path) -> None:
    log = Log(folder)
    async with await asyncio.get_running_loop().create_server(
        partial(Connection, log), "127.0.0.1", port, backlog=4096
    ):
        await log.write_for_ever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1]), Path(sys.argv[2])))
