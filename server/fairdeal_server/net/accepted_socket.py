"""One accepted socket, through TLS, HTTP and perhaps a WebSocket: its deadline, and the ways to end it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from fairdeal_server.net.responses import last_response

CLOSE_SECONDS = 2  # for a peer to take its leave
STALLED_SECONDS = 60  # for a peer to take what is waiting for it


class AcceptedSocket:
    def __init__(self, raw: socket.socket, peer: str, on_lost: Callable[["AcceptedSocket"], None]) -> None:
        self.peer = peer
        self.transport: asyncio.Transport | None = None  # from the end of any TLS handshake until it is lost
        self.is_idle = False  # kept alive between two HTTP requests
        self.shut_down: Callable[[], None] = self.abort  # the polite way to end it, set by what is spoken on it
        self._socket = raw
        self._on_lost = on_lost
        self._deadline: asyncio.TimerHandle | None = None

    def set_deadline(self, seconds: float, then: Callable[[], None] | None = None) -> None:
        """Replaces the last deadline. These are on the loop's clock, so that a jump in the date drops nobody."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, then or self.abort)

    def refuse(self, status: HTTPStatus, message: str) -> None:
        """Answers, and discards what the peer still sends.

        Closing at once would reset a peer that is still sending, and a proxy takes that for a node that is down.
        """
        if not self.transport or self.transport.is_closing():
            return
        self.shut_down = self.abort
        self.set_deadline(CLOSE_SECONDS)
        self.transport.set_protocol(_Discarding(self))
        self.transport.resume_reading()
        self.transport.write(last_response(status, message))
        # Not at once, as uvicorn may have a "100 Continue" about to be written.
        asyncio.get_running_loop().call_soon(self.end_output)

    def end_output(self) -> None:
        """Closes the sending direction.

        TLS can't close one direction alone, so there the peer or the deadline ends the connection.
        """
        if self.transport and not self.transport.is_closing() and self.transport.can_write_eof():
            with suppress(OSError):  # the peer has gone already
                self.transport.write_eof()

    def abort(self) -> None:
        if self.transport:
            self.transport.abort()
        else:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def lost(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self.transport, self.shut_down = None, self.abort
        self._on_lost(self)


class _Discarding(asyncio.Protocol):
    def __init__(self, sock: AcceptedSocket) -> None:
        self._sock = sock

    def connection_lost(self, exc: Exception | None) -> None:
        self._sock.lost()
