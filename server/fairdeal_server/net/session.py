"""One connection's conversation: each request passes the limits, goes to its route, and gets one reply."""

import asyncio
from collections import deque
from collections.abc import Awaitable
from typing import Any

from websockets.typing import BytesLike

from fairdeal_protocol import replies
from fairdeal_server.app import App
from fairdeal_server.core.route import Route
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.visitor import SentCookie
from fairdeal_server.limits.allowances import Allowance
from fairdeal_server.net.connection import GuardedConnection
from fairdeal_server.net.cookies import BrowserCookies
from fairdeal_server.net.frames import read_request
from fairdeal_server.net.rate_limited import RateLimitedVisitor

INBOX_FRAMES = 8  # with this many waiting, no more are read from the socket
FREE_GREETINGS = 3  # so that strangers at an office's address can't keep its players from signing in
PAUSE_SECONDS = 1  # for a stranger whose address goes on asking though it is refused


class Session(RateLimitedVisitor):
    def __init__(
        self,
        app: App,
        connection: GuardedConnection,
        address: str,
        cookies: BrowserCookies | None,
        *,
        is_from_network: bool,
    ) -> None:
        super().__init__(app.context, address, is_from_network=is_from_network)
        self._cookies = cookies
        self.has_asked = False
        self.is_stopping = False
        self._app = app
        self.connection = connection
        self._free_greetings = FREE_GREETINGS
        self._unsent: dict[str, bytes] = {}
        self._holds_pushes = False
        self._inbox: deque[tuple[BytesLike, bool]] = deque()
        self._woken: asyncio.Future[None] = connection.loop.create_future()
        self._slow_requests: list[asyncio.Task[None]] = []
        connection.on_message, connection.on_writable, connection.on_lost = self._receive, self._flush, self._wake

    async def run(self) -> None:
        """Answers requests until the connection closes. A request that has begun by then is seen to its end."""
        try:
            while not self.connection.is_lost:
                await self._next_turn()
                if self._inbox and not self.is_stopping and (answering := self._take_request()):
                    await answering
                    self._holds_pushes = False
                    if self._unsent:
                        self._flush()
            if self._slow_requests and not self.is_stopping:
                # The solver goes on with these jobs, so they have to keep their place in the player's share.
                self._app.on_disconnect(self)
                await asyncio.wait(self._slow_requests)
        finally:
            await cancel(*self._slow_requests)
            self._app.on_disconnect(self)

    def sign_in_cookie(self, page_path: str) -> SentCookie | None:
        return self._cookies.of_page(page_path) if self._cookies else None

    def push(self, slot: str, frame: bytes) -> None:
        if self._holds_pushes or self.connection.paused:
            self._unsent[slot] = frame
            return
        self._unsent.pop(slot, None)
        self.connection.send(frame, self._limits.unsent_bytes, at_once=True)

    def _receive(self, frame: BytesLike, is_text: bool) -> None:
        if not self.is_stopping:
            self._inbox.append((frame, is_text))
            if len(self._inbox) == INBOX_FRAMES:
                self.connection.transport.pause_reading()
            self._wake()

    def _wake(self) -> None:
        if not self._woken.done():
            self._woken.set_result(None)

    def _next_turn(self) -> asyncio.Future[None]:
        """Returns a future that is done when there is a request.

        That is always in a later turn of the loop, so that frames which came together can't hold up other connections.
        """
        self._woken = self.connection.loop.create_future()
        if self._inbox and (self.is_stopping or self.connection.transport.is_closing()):
            self._inbox.clear()
        elif self._inbox:
            self.connection.loop.call_soon(self._wake)
        return self._woken

    def _take_request(self) -> Awaitable[None] | None:
        """Returns the work on it that the next request has to wait for, if there is any."""
        if len(self._inbox) == INBOX_FRAMES and not self.connection.transport.is_closing():
            self.connection.transport.resume_reading()
        request = read_request(*self._inbox.popleft())
        if isinstance(request, replies.Error):
            self._reply(request, request.id)
            return self._after_refusal()
        self.has_asked = True
        route = self._app.routes[type(request)]
        allowance = self._allowance_for(route)
        if allowance and not self._pay(route, request, allowance):
            return self._after_refusal()
        answering = self._answer(route, request, allowance)
        if route.is_slow:
            self._slow_requests.append(asyncio.create_task(answering))
            self._slow_requests[-1].add_done_callback(self._slow_requests.remove)
            return None
        # A push that overtook this reply would be taken for the older of the two.
        self._holds_pushes = route.starts_pushes
        return answering

    def _allowance_for(self, route: Route[Any, Any]) -> Allowance | None:
        """Returns the allowance that pays: the account's.

        Without an account it is the address's, as connections are easy to multiply.
        """
        if not self._allowances:
            return None
        if self.player:
            return self._allowances.of(self.player.id)
        if route.is_greeting and self._free_greetings:
            self._free_greetings -= 1
            return None
        return self._allowances.of(self.address)

    def _after_refusal(self) -> Awaitable[None] | None:
        """Returns a pause for a stranger whose address has been refused too often, as refusing takes time too."""
        if (
            self._allowances
            and not self.player
            and self._allowances.of(("refused", self.address)).bucket.take(self._now())
        ):
            return asyncio.sleep(PAUSE_SECONDS)
        return None

    def _send(self, reply: replies.BaseReply, frame: bytes) -> None:
        self.connection.send(frame, self._limits.unsent_bytes)

    def _flush(self) -> None:
        for slot, frame in list(self._unsent.items()):
            self.push(slot, frame)
