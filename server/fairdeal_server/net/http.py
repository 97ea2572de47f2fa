"""HTTP by uvicorn, with the limits that it lacks: on a request's size and time, and on requests sent ahead.

uvicorn documents that its protocol classes can be replaced, but not how it calls them. So its version is bounded, and
tests/net holds it to all that this module relies on.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from fairdeal_server.core.tasks import cancel
from fairdeal_server.net.accepted_socket import STALLED_SECONDS, AcceptedSocket

REQUEST_SECONDS = 10  # for a request to begin on a new connection, and for one that has begun to arrive whole
IDLE_SECONDS = 150  # longer than Caddy and nginx keep a connection, so they never send on one that is closing
LONGEST_LINE = 8192
MOST_HEADERS = 128
LARGEST_PART = 64 * 1024  # for a request's head, and again for its body

_BODY_TOO_LARGE = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body can have at most {LARGEST_PART // 1024} KiB"


class HttpService:
    """Speaks HTTP on each sock, and hands one that asks for a WebSocket to the protocol that `upgrade` makes."""

    def __init__(self, site: ASGIApp, upgrade: Callable[[AcceptedSocket], asyncio.Protocol]) -> None:
        def hand_over(app_state: dict[str, Any], **_: object) -> asyncio.Protocol:
            return upgrade(app_state["sock"])

        # An address may hold a read-only key. With `access_log=False` alone, a handler added later would get it.
        logging.getLogger("uvicorn.access").disabled = True
        self._state = ServerState()
        self._config = Config(
            partial(_once_whole, site),
            interface="asgi3",
            http="httptools",
            ws=cast(type[asyncio.Protocol], hand_over),
            lifespan="off",
            workers=1,
            log_config=None,
            access_log=False,
            proxy_headers=False,  # `Peers` decides which to believe
            timeout_keep_alive=IDLE_SECONDS,
        )
        self._config.load()

    def speak(self, sock: AcceptedSocket) -> asyncio.Protocol:
        return _HttpConnection(self._config, self._state, sock)

    async def close(self) -> None:
        await cancel(*self._state.tasks)


async def _once_whole(site: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Answers only when the body has come, so that what follows on the connection is always the next request."""
    try:
        unread: list[Message] = [{"type": "http.request", "body": await Request(scope, receive).body()}]
    except ClientDisconnect:
        return

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    await site(scope, receive_again, send)


class _HttpConnection(HttpToolsProtocol):
    """Feeds uvicorn a line at a time, and holds the next request back until this one is answered."""

    def __init__(self, config: Config, state: ServerState, sock: AcceptedSocket) -> None:
        super().__init__(config, state, {"sock": sock})
        self._sock = sock
        self._held = b""
        self._expect_request()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._sock.transport, self._sock.shut_down = transport, self.shutdown
        self._sock.set_deadline(REQUEST_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(None)  # given an error, it would leave its keep-alive timer running
        self._sock.lost()

    def data_received(self, data: bytes) -> None:
        start = 0
        while start < len(data) and not self._is_whole and self._owns_socket():
            end = data.find(b"\n", start) + 1 or len(data)
            self._feed(data[start:end])
            start = end
        if self._is_whole and self._owns_socket():
            self._held += data[start:]
            self.transport.pause_reading()

    def on_header(self, name: bytes, value: bytes) -> None:
        super().on_header(name, value)
        if name.lower() == b"content-length":
            self._stated_bytes = int(value)
        self._has_body |= self._stated_bytes > 0 or name.lower() == b"transfer-encoding"

    def on_headers_complete(self) -> None:
        if self._stated_bytes > LARGEST_PART:
            self._refuse(*_BODY_TOO_LARGE)
        elif self._has_body and self.parser.should_upgrade():
            # The parser would read this body as the next request, and a proxy would give its answer to somebody else.
            self._refuse(HTTPStatus.BAD_REQUEST, "A request for an upgrade can't have a body")
        if not self._owns_socket():
            raise ConnectionAbortedError  # the only way to stop the parser
        super().on_headers_complete()
        self._is_in_body, self._part_bytes = True, 0

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._is_whole = True
        self._sock.set_deadline(STALLED_SECONDS)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._expect_request()
        if self._owns_socket():
            self._sock.is_idle = not self.transport.get_write_buffer_size()
            self._sock.set_deadline(IDLE_SECONDS)
            self.transport.resume_reading()
            held, self._held = self._held, b""
            self.data_received(held)

    def send_400_response(self, msg: str) -> None:
        self._refuse(HTTPStatus.BAD_REQUEST, "That isn't a well-formed HTTP request")

    def _expect_request(self) -> None:
        self._has_body = self._is_in_body = self._is_whole = False
        self._stated_bytes = self._part_bytes = self._line_bytes = self._lines = 0

    def _owns_socket(self) -> bool:
        return not self.transport.is_closing() and self.transport.get_protocol() is self

    def _feed(self, line: bytes) -> None:
        if not self._is_in_body and not self._part_bytes:
            self._sock.is_idle = False
            too_slow = partial(self._refuse, HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive")
            self._sock.set_deadline(REQUEST_SECONDS, too_slow)
        self._part_bytes += len(line)
        self._line_bytes += len(line)
        if excess := self._excess():
            self._refuse(*excess)
            return
        if line.endswith(b"\n"):
            self._lines, self._line_bytes = self._lines + 1, 0
        super().data_received(line)

    def _excess(self) -> tuple[HTTPStatus, str] | None:
        if self._is_in_body:
            return _BODY_TOO_LARGE if self._part_bytes > LARGEST_PART else None
        if self._line_bytes > LONGEST_LINE and not self._lines:
            return HTTPStatus.REQUEST_URI_TOO_LONG, "The address is too long"
        if self._line_bytes > LONGEST_LINE or self._lines > 1 + MOST_HEADERS or self._part_bytes > LARGEST_PART:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are too large, or too many"
        return None

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        if self._owns_socket():
            # Told of an error, uvicorn gives up the request and leaves the transport open.
            super().connection_lost(ConnectionAbortedError())
            self._sock.refuse(status, message)
        elif self.transport.is_closing():
            self._sock.abort()
