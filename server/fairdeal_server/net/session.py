"""One connection's conversation: each request passes the limits and the gate, and gets one reply."""

import asyncio
import logging
from collections import deque

import msgspec
from websockets.typing import BytesLike

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server import metrics
from fairdeal_server.app import App
from fairdeal_server.core.rate_limits import Bucket
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import cancel
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.database import Conflict, DatabaseDown
from fairdeal_server.net.connection import GuardedConnection
from fairdeal_server.net.frames import read_request
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

log = logging.getLogger(__name__)

INBOX_FRAMES = 8  # with this many waiting, no more are read from the socket

_encode = msgspec.json.Encoder().encode
_WAITS_FOR_THE_SOLVER = {requests.Hint, requests.Review, requests.RaceStart}
_READS_A_TOPIC = {requests.Subscribe, requests.Watch, requests.RaceCreate, requests.RaceJoin}
# These read whole logs, so they count as several requests.
_COSTS: dict[type[requests.BaseRequest], int] = {requests.Replay: 5, requests.Archive: 20, requests.Export: 20}


class Session(Visitor):
    def __init__(self, app: App, connection: GuardedConnection, address: str) -> None:
        super().__init__(address)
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
            self._app.presence.sign_out(self)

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
        elif wait := self._charge(request):
            self._reply(replies.Error(ErrorCode.RATE_LIMITED, "Too many requests. Slow down", wait), request.id)
        elif type(request) in _WAITS_FOR_THE_SOLVER:
            self._aside.append(asyncio.create_task(self._answer(request)))
            self._aside[-1].add_done_callback(self._aside.remove)
        else:
            # A push that overtook this reply would be taken for the older of the two.
            self._holds_pushes = type(request) in _READS_A_TOPIC
            await self._answer(request)
            self._holds_pushes = False
            if self._unsent:
                self._flush()
        self._in_turn = None
        if self._inbox and not self.connection.transport.is_closing():
            if len(self._inbox) == INBOX_FRAMES:
                self.connection.transport.resume_reading()
            self._receive(*self._inbox.popleft())

    def _charge(self, request: requests.BaseRequest) -> int:
        """0, or how many milliseconds too early the request is."""
        self.has_asked = True
        if not self._allowance:
            return 0
        cost = min(_COSTS[type(request)], self._limits.request_burst) if type(request) in _COSTS else 1
        return self._allowance.take(self._app.context.now(), cost)

    async def _answer(self, request: requests.BaseRequest) -> None:
        metrics.REQUESTS[request.__struct_config__.tag] += 1
        try:
            await self._app.gate.admit(self, request)
            self._reply(await self._app.routes[type(request)](self, request), request.id)
        except Exception as error:
            self._reply(_error_reply(error, request), request.id)

    def _reply(self, reply: replies.BaseReply, request_id: requests.RequestId | msgspec.UnsetType | None) -> None:
        if isinstance(reply, replies.Error):
            metrics.ERRORS[reply.code] += 1
        reply.id = request_id
        self.connection.send_now(_encode(reply), self._limits.unsent_bytes)

    def _flush(self) -> None:
        for slot, frame in list(self._unsent.items()):
            self.push(slot, frame)


def _error_reply(error: Exception, request: requests.BaseRequest) -> replies.Error:
    match error:
        case Refusal():
            return replies.Error(error.code, str(error), error.retry_ms)
        case DatabaseDown():
            return replies.Error(ErrorCode.UNAVAILABLE, "The server's database is unavailable. Nothing is lost", 500)
        case Conflict():
            return replies.Error(ErrorCode.UNAVAILABLE, "Something changed at the same moment. Try again", 100)
        case SolverBusy():
            return replies.Error(ErrorCode.RATE_LIMITED, "The solver is busy. Try again shortly", 2000)
        case SolverFailed():
            return replies.Error(ErrorCode.UNAVAILABLE, "The solver gave no answer. Try again", 2000)
    log.error("a request failed", exc_info=error, extra={"request": request.__struct_config__.tag})
    return replies.Error(ErrorCode.INTERNAL, "The server ran into a fault of its own, and has logged it")
