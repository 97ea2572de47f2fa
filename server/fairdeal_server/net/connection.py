"""A WebSocket that can neither flood the server nor make it hoard what the peer won't read.

`websockets` reads and writes the frames, without I/O. The timers and the limits are here.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import BytesLike

from fairdeal_protocol import MAX_REQUEST_BYTES
from fairdeal_server.clock import Clock
from fairdeal_server.limits.rate_limits import Bucket
from fairdeal_server.net.accepted_socket import CLOSE_SECONDS, STALLED_SECONDS, AcceptedSocket
from fairdeal_server.net.batching import SocketBatcher
from fairdeal_server.settings import Limits

LARGEST_FRAME = 4 * MAX_REQUEST_BYTES  # a frame between the request limit and this gets an error, a larger one a close
PING_SECONDS = 20  # between pings, and so for each pong
FLOOD_FACTOR = 4  # over the request limit come errors, and over this many times the limit a close
_BYTES_A_TOKEN = 1024
_SLICE = 4096


def _ignore(message: BytesLike, is_text: bool) -> None:
    """Drops a message that comes before there is a session, or after it."""


class GuardedConnection(asyncio.Protocol):
    """uvicorn gives it the transport, and then the whole handshake request as its first data."""

    transport: asyncio.Transport
    _now: Clock

    def __init__(
        self, sock: AcceptedSocket, batcher: SocketBatcher, on_request: Callable[["GuardedConnection", Request], None]
    ) -> None:
        self.sock = sock
        self._batcher = batcher
        self._unread = b""
        self.loop = asyncio.get_running_loop()
        self.on_message: Callable[[BytesLike, bool], None] = _ignore  # with whether it is text
        self.on_writable: Callable[[], None] | None = None
        self.on_lost: Callable[[], None] | None = None
        self.is_lost = False
        self.paused = False  # whether anything at all is unsent
        self._on_request: Callable[[GuardedConnection, Request], None] | None = on_request
        # No compression is offered: it would triple the memory of an idle connection.
        self._protocol = ServerProtocol(max_size=LARGEST_FRAME)
        self._is_accepted = self._is_closing = self._awaits_pong = False
        self._is_text = True
        self._fragments = bytearray()
        self._flood: Bucket | None = None
        self._stall_timer: asyncio.TimerHandle | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether the handshake can still be answered."""
        return not self.transport.is_closing() and self.transport.get_protocol() is self

    def accept(self, request: Request) -> bool:
        """Answers the handshake. False if it was not a valid one, and has been refused."""
        response = self._protocol.accept(request)
        self._protocol.send_response(response)
        self._is_accepted = response.status_code == HTTPStatus.SWITCHING_PROTOCOLS
        self.sock.shut_down = self.go_away
        self.sock.set_deadline(PING_SECONDS, self._keep_alive)
        self.transport.set_write_buffer_limits(1)
        if self.transport.get_write_buffer_size() > 1:
            self.pause_writing()  # an earlier response is still unsent
        self._write()
        return self._is_accepted

    def guard(self, limits: Limits, now: Clock) -> None:
        """Counts every frame, pings and fragments too, as those cost time before any request is seen."""
        self._now = now
        per_ms = FLOOD_FACTOR * limits.requests_per_second / 1000
        self._flood = Bucket(FLOOD_FACTOR * max(limits.request_burst, 100), per_ms, now())

    def send(self, frame: bytes, most_unsent: int, *, at_once: bool = False) -> None:
        """Queues a text frame. `at_once` writes it now, so that `paused` is up to date on return."""
        if self.paused and self.transport.get_write_buffer_size() > most_unsent:
            self.transport.abort()
        elif not self._is_closing:
            self._protocol.send_text(frame)
            if at_once:
                self._write()
            else:
                self._batcher.write_soon(self._write)

    def go_away(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.GOING_AWAY)
            self._write()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.sock.shut_down = self.sock.abort

    def data_received(self, data: bytes) -> None:
        if not self._is_accepted:
            self._read_handshake(data)
        elif len(data) <= _SLICE and not self._unread:
            self._unread = data
            self._batcher.read_soon(self._read_unread)
        else:
            self._read_unread()
            # One read can hold thousands of frames. In slices, a flood is cut off before most of it is parsed.
            for start in range(0, len(data), _SLICE):
                if not self.transport.is_closing():
                    self._read_frames(data[start : start + _SLICE])

    def pause_writing(self) -> None:
        if not self.paused:
            self.paused = True
            self._stall_timer = self.loop.call_later(STALLED_SECONDS, self.sock.abort)

    def resume_writing(self) -> None:
        self.paused = False
        self._cancel_stall_timer()
        if self.on_writable:
            self.loop.call_soon(self.on_writable)

    def connection_lost(self, exc: Exception | None) -> None:
        self._read_unread()
        self._protocol.receive_eof()
        self._is_closing = self.is_lost = True
        self._cancel_stall_timer()
        if self.on_lost:
            self.on_lost()
        self.on_writable, self.on_lost, self.on_message = None, None, _ignore
        self.sock.lost()

    def _read_handshake(self, data: bytes) -> None:
        on_request, self._on_request = self._on_request, None
        if not on_request:
            return  # a client must wait for the answer before it sends more
        self._protocol.receive_data(data)
        match self._protocol.events_received():
            case [Request() as request]:
                on_request(self, request)
            case _:
                self.sock.refuse(HTTPStatus.BAD_REQUEST, "That isn't a well-formed WebSocket handshake")

    def _read_unread(self) -> None:
        if data := self._unread:
            self._unread = b""
            self._read_frames(data)

    def _read_frames(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        frames: list[Frame] = self._protocol.events_received()  # type: ignore[assignment]
        if self._flood and self._flood.take(self._now(), len(frames) + len(data) / _BYTES_A_TOKEN):
            self.transport.abort()
            return
        for frame in frames:
            opcode, message = frame.opcode, frame.data
            if opcode is Opcode.TEXT or opcode is Opcode.BINARY:
                self._is_text = opcode is Opcode.TEXT
            elif opcode is not Opcode.CONT:
                self._awaits_pong &= opcode is not Opcode.PONG
                self._batcher.write_soon(self._write)
                continue
            if not frame.fin or self._fragments:
                self._fragments += message  # the protocol holds their sum to `max_size`
                if not frame.fin:
                    continue
                message, self._fragments = self._fragments, bytearray()
            if self._is_text:
                try:
                    str(message, "utf-8")
                except UnicodeDecodeError:
                    self._protocol.fail(CloseCode.INVALID_DATA, "Text frames must be UTF-8")
                    break
            self.on_message(message, self._is_text)
        if self._protocol.state is not State.OPEN:
            self._write()

    def _write(self) -> None:
        """Sends our frames, and what the protocol has to say by itself: the handshake, pings, pongs and the close."""
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                pass
            elif data:
                self.transport.write(data)
            elif self.transport.can_write_eof():
                self.sock.end_output()
            else:
                self.transport.close()
            if not self._is_closing and self._protocol.close_expected():
                self._is_closing = True
                self.sock.set_deadline(CLOSE_SECONDS)

    def _keep_alive(self) -> None:
        self.sock.set_deadline(PING_SECONDS, self._keep_alive)
        if self.paused:
            return  # a ping would wait behind the rest, and the stall timer is running
        if self._awaits_pong:
            self._protocol.fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
        else:
            self._awaits_pong = True
            self._protocol.send_ping(b"")
        self._write()

    def _cancel_stall_timer(self) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
