"""A socket that can neither flood the server nor make it hoard what the peer won't read."""

import asyncio
import struct
from collections.abc import Callable
from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.frames import CONT, DATA_OPCODES, TEXT, Frame
from websockets.protocol import OPEN, Event
from websockets.typing import BytesLike

from fairdeal_server.clock import Clock
from fairdeal_server.core.rate_limits import Bucket
from fairdeal_server.settings import Limits

STALLED_SECONDS = 60  # for a peer to take what is waiting for it
FLOOD_FACTOR = 4  # over the request limit come errors, and over this many times the limit a close
_BYTES_A_TOKEN = 1024
_SLICE = 4096


@lru_cache(maxsize=2048)
def _text_header(length: int) -> bytes:
    """Of an unmasked, uncompressed text frame: RFC 6455, section 5.2."""
    if length < 126:
        return struct.pack("!BB", 0x81, length)
    return struct.pack("!BBH", 0x81, 126, length) if length < 65536 else struct.pack("!BBQ", 0x81, 127, length)


def _ignore(message: BytesLike, is_text: bool) -> None:
    """A client must wait for the end of the handshake before it sends."""


class GuardedConnection(ServerConnection):
    on_message: Callable[[BytesLike, bool], None] = staticmethod(_ignore)  # with whether it is text
    on_writable: Callable[[], None] | None = None
    _frames = 0
    _fragments = b""
    _is_text = True
    _flood: Bucket | None = None
    _stall_timer: asyncio.TimerHandle | None = None
    _now: Clock

    def guard(self, limits: Limits, now: Clock) -> None:
        """Counts every frame, pings and fragments too, as those cost time before any request is seen."""
        self._now = now
        per_ms = FLOOD_FACTOR * limits.requests_per_second / 1000
        self._flood = Bucket(FLOOD_FACTOR * max(limits.request_burst, 100), per_ms, now())

    def send_now(self, frame: bytes, most_unsent: int) -> None:
        if self.paused and self.transport.get_write_buffer_size() > most_unsent:
            self.transport.abort()
        elif self.protocol.state is OPEN and not self.transport.is_closing():
            # `send` would wait for the peer, and `broadcast` is too slow for a push to thousands.
            self.transport.write(_text_header(len(frame)) + frame)

    def data_received(self, data: bytes) -> None:
        if len(data) > _SLICE and self._flood:
            # One read can hold thousands of frames. In slices, a flood is cut off before most of it is parsed.
            for start in range(0, len(data), _SLICE):
                if not self.transport.is_closing():
                    self.data_received(data[start : start + _SLICE])
            return
        self._frames = 0
        super().data_received(data)
        if self._flood and self._flood.take(self._now(), self._frames + len(data) / _BYTES_A_TOKEN):
            self.transport.abort()

    def process_event(self, event: Event) -> None:
        self._frames += 1
        if not isinstance(event, Frame) or event.opcode not in DATA_OPCODES:
            super().process_event(event)
            return
        # Handed over directly: the library's own queue adds a future and several calls to every move.
        if event.opcode is not CONT:
            self._is_text = event.opcode is TEXT
        if event.fin and not self._fragments:
            self.on_message(event.data, self._is_text)
            return
        self._fragments += event.data  # the protocol holds their sum to `max_size`
        if event.fin:
            whole, self._fragments = self._fragments, b""
            self.on_message(whole, self._is_text)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall_timer = self.loop.call_later(STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_stall_timer()
        if self.on_writable:
            self.loop.call_soon(self.on_writable)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_stall_timer()
        self.on_writable, self.on_message = None, _ignore

    def _cancel_stall_timer(self) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
