"""A WebSocket client cut down to what the load needs.

It shares two cores with the server under test. A library client costs more for each message than some of those
servers do, and would be the bottleneck.
"""

import asyncio
import struct
from collections.abc import Callable

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10

_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_PATIENCE_SECONDS = 120


class Wire(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.on_message: Callable[[bytes], object] = self._inbox.put_nowait
        self._buffer = b""
        self._is_upgraded = False

    @classmethod
    async def open(cls, port: int, path: str = "/ws") -> "Wire":
        transport, wire = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        wire._transport = transport
        transport.write(_HANDSHAKE.format(path=path, port=port).encode())
        if b" 101 " not in (status := await wire.receive()):
            raise ConnectionError(status.decode())
        return wire

    async def receive(self) -> bytes:
        """The next message, unless `on_message` has been replaced."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await self._inbox.get()

    async def ask(self, payload: bytes, opcode: int = TEXT) -> bytes:
        self.send(payload, opcode)
        return await self.receive()

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        if not self._transport.is_closing():
            self._transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)  # a mask of zeros

    def close(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._is_upgraded:
            if b"\r\n\r\n" not in data:
                self._buffer = data
                return
            head, _, data = data.partition(b"\r\n\r\n")
            self._is_upgraded = True
            self.on_message(head)
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == PING:
                self.send(payload, PONG)
            elif opcode != CLOSE:
                self.on_message(payload)
        self._buffer = data
