"""Players of a trivial game on the two Node servers, speaking just enough of their protocols."""

import asyncio
import json
import secrets
from http.client import HTTPConnection
from typing import Any

from benchmarks.load.players import Player
from benchmarks.load.wire import BINARY, Wire

MOVES_A_MATCH = 115  # as long as our games, since boardgame.io's flat files rewrite the whole log


class BoardgameIoPlayer(Player):
    """Socket.IO: `2` is a ping, `40` joins a namespace and `42` is an event."""

    def __init__(self, wire: Wire, first_length: int) -> None:
        super().__init__(wire)
        self._left, self._state = first_length, 0
        self._sync()

    @classmethod
    async def join(cls, port: int, number: int) -> Player:
        wire = await Wire.open(port, "/socket.io/?EIO=4&transport=websocket")
        await wire.receive()
        await wire.ask(b"40/count,")
        return cls(wire, 1 + number % MOVES_A_MATCH)

    def send_move(self) -> None:
        action = b'{"type":"MAKE_MOVE","payload":{"type":"step","args":[],"playerID":"0"}}'
        self.wire.send(b'42/count,["update",%s,%d,"%s","0"]' % (action, self._state, self._match))

    def on_message(self, message: bytes) -> None:
        if message == b"2":
            self.wire.send(b"3")
        elif message.startswith(b'42/count,["sync"'):
            self.ready()
        elif message.startswith(b'42/count,["update"'):
            self.answered()
            self._state, self._left = self._state + 1, (self._left - 1) % MOVES_A_MATCH
            if self._left:
                self.ready()
            else:
                self._sync()

    def _sync(self) -> None:
        self.is_waiting, self._state, self._match = True, 0, secrets.token_hex(6).encode()
        self.wire.send(b'42/count,["sync","%s","0",null,1]' % self._match)


class ColyseusPlayer(Player):
    """A room of its own, and a direct reply to each message. The first byte says what a frame is."""

    _JOIN_ROOM, _ROOM_DATA = 10, 13

    @classmethod
    async def join(cls, port: int, number: int) -> Player:
        seat = await asyncio.to_thread(_reserve_seat, port)
        wire = await Wire.open(port, f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}")
        await wire.receive()
        wire.send(bytes([cls._JOIN_ROOM]), BINARY)
        return cls(wire)

    def send_move(self) -> None:
        self.wire.send(bytes([self._ROOM_DATA]) + b"\xa4step\x01", BINARY)  # MessagePack: "step", 1

    def on_message(self, message: bytes) -> None:
        if message[0] == self._ROOM_DATA:
            self.answered()
            self.ready()


def _reserve_seat(port: int) -> Any:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("POST", "/matchmake/create/count", "{}", {"Content-Type": "application/json"})
        return json.load(connection.getresponse())
    finally:
        connection.close()
