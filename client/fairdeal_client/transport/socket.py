"""One socket, for as long as it lasts: pairs replies with requests, and hands pushes on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from fairdeal_client.errors import FairdealError
from fairdeal_client.transport import frames
from fairdeal_protocol.replies import BaseReply
from fairdeal_protocol.requests import BaseRequest

Listener = Callable[[BaseReply], None]


class SocketClosed(Exception):
    """The socket closed before the reply came."""


class Socket:
    def __init__(self, websocket: ClientConnection, on_push: Listener) -> None:
        self._websocket = websocket
        self._on_push = on_push
        self._ids = count(1)
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._waiting: dict[object, tuple[asyncio.Future[BaseReply], Listener | None]] = {}
        self._reader = asyncio.create_task(self._read())

    @property
    def is_open(self) -> bool:
        return not self._reader.done()

    def send(self, request: BaseRequest) -> int:
        """Sends a request without waiting for its reply, and gives its id."""
        request_id = next(self._ids)
        self._outbox.put_nowait(frames.encode(replace(request, id=request_id)))
        return request_id

    async def ask(self, request: BaseRequest, on_reply: Listener | None = None) -> BaseReply:
        """Sends a request. `on_reply` runs before any later frame is read, so that no push can overtake the reply."""
        if not self.is_open:
            raise SocketClosed
        request_id = self.send(request)
        answer: asyncio.Future[BaseReply] = asyncio.get_running_loop().create_future()
        self._waiting[request_id] = answer, on_reply
        try:
            return await answer
        finally:
            del self._waiting[request_id]

    async def wait_closed(self) -> None:
        await asyncio.wait([self._reader])

    async def close(self) -> None:
        await self._websocket.close()
        await self.wait_closed()

    async def _read(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            with suppress(ConnectionClosed):
                async for frame in self._websocket:
                    self._deliver(*frames.decode(frame))
        finally:
            writer.cancel()
            for answer, _ in self._waiting.values():
                if not answer.done():
                    answer.set_exception(SocketClosed())

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._websocket.send(await self._outbox.get(), text=True)

    def _deliver(self, request_id: object, message: BaseReply | FairdealError) -> None:
        if request_id is None and isinstance(message, BaseReply):
            self._on_push(message)
        answer, on_reply = self._waiting.get(request_id, (None, None))
        if answer is None or answer.done():
            return
        if isinstance(message, FairdealError):
            answer.set_exception(message)
            return
        if on_reply:
            on_reply(message)
        answer.set_result(message)
