"""One connection's conversation: each request passes the limits, goes to its route, and gets one reply."""

import asyncio
from collections import deque
from typing import Any

import msgspec
from websockets.typing import BytesLike

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server import metrics
from fairdeal_server.app import App
from fairdeal_server.core.rate_limits import Bucket
from fairdeal_server.core.route import Route
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.net.connection import GuardedConnection
from fairdeal_server.net.cookies import BrowserCookies
from fairdeal_server.net.frames import read_request

INBOX_FRAMES = 8  # with this many waiting, no more are read from the socket

_encode = msgspec.json.Encoder().encode


class Session(Visitor):
    def __init__(self, app: App, connection: GuardedConnection, address: str, cookies: BrowserCookies | None) -> None:
        super().__init__(address)
        self._cookies = cookies
        self.has_asked = False
        self.is_stopping = False
        self._app = app
        self.connection = connection
        self._limits = limits = app.context.limits
        self._allowance = None
        if app.context.settings.rate_limits:
            self._allowance = Bucket(limits.request_burst, limits.requests_per_second / 1000, app.context.now())
        self._unsent: dict[str, bytes] = {}
        self._holds_pushes = False
        self._inbox: deque[tuple[BytesLike, bool]] = deque()
        self._in_turn: asyncio.Task[None] | None = None
        self._aside: list[asyncio.Task[None]] = []
        connection.on_message, connection.on_writable = self._receive, self._flush

    async def run(self) -> None:
        """Until the connection closes. A request that has begun by then is seen to its end."""
        try:
            await self.connection.wait_closed()
            self.is_stopping = True
            if self._in_turn:
                await self._in_turn
        finally:
            await cancel(*self._aside, *filter(None, [self._in_turn]))
            self._app.see_off(self)

    def token_in_cookie(self, page_path: str) -> str | None:
        return self._cookies.token(page_path) if self._cookies else None

    def push(self, slot: str, frame: bytes) -> None:
        if self._holds_pushes or self.connection.paused:
            self._unsent[slot] = frame
            return
        self._unsent.pop(slot, None)
        self.connection.send_now(frame, self._limits.unsent_bytes)

    def _receive(self, frame: BytesLike, is_text: bool) -> None:
        # Each request is a task of its own, so frames that came together can't keep other connections from their turn.
        if self._in_turn:
            self._inbox.append((frame, is_text))
            if len(self._inbox) == INBOX_FRAMES:
                self.connection.transport.pause_reading()
        elif not self.is_stopping:
            self._in_turn = asyncio.Task(self._take_turn(frame, is_text), loop=self.connection.loop)

    async def _take_turn(self, frame: BytesLike, is_text: bool) -> None:
        request = read_request(frame, is_text)
        if isinstance(request, replies.Error):
            self._reply(request, request.id)
        elif wait := self._charge(route := self._app.routes[type(request)]):
            self._reply(replies.Error(ErrorCode.RATE_LIMITED, "Too many requests. Slow down", wait), request.id)
        elif route.waits_aside:
            self._aside.append(asyncio.create_task(self._answer_aside(route, request)))
            self._aside[-1].add_done_callback(self._aside.remove)
        else:
            # A push that overtook this reply would be taken for the older of the two.
            self._holds_pushes = route.follows_topic
            self._reply(await route.answer(self, request), request.id)
            self._holds_pushes = False
            if self._unsent:
                self._flush()
        self._in_turn = None
        if self._inbox and not self.connection.transport.is_closing():
            if len(self._inbox) == INBOX_FRAMES:
                self.connection.transport.resume_reading()
            self._receive(*self._inbox.popleft())

    def _charge(self, route: Route[Any, Any]) -> int:
        """0, or how many milliseconds too early the request is."""
        self.has_asked = True
        if not self._allowance:
            return 0
        cost = 1 if route.cost == 1 else min(route.cost, self._limits.request_burst)
        return self._allowance.take(self._app.context.now(), cost)

    async def _answer_aside(self, route: Route[Any, Any], request: requests.BaseRequest) -> None:
        self._reply(await route.answer(self, request), request.id)

    def _reply(self, reply: replies.BaseReply, request_id: requests.RequestId | msgspec.UnsetType | None) -> None:
        if isinstance(reply, replies.Error):
            metrics.ERRORS[reply.code] += 1
        reply.id = request_id
        self.connection.send_now(_encode(reply), self._limits.unsent_bytes)

    def _flush(self) -> None:
        for slot, frame in list(self._unsent.items()):
            self.push(slot, frame)
