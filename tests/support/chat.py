"""A stand-in for a chat's webhooks, on loopback. It keeps what is posted to it, and answers as the test says.

async with StandInChat() as chat:
    await organiser.does("webhooks", "add", chat.address("office"), "--kind", "slack")
    ...
    await deliver(server)
    assert "Ann" in chat.texts("office")[0]
"""

import asyncio
import json
import ssl
from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import h11

from fairdeal_server.core.tasks import cancel
from fairdeal_server.features.webhooks.feature import Webhooks
from tests.support.waiting import waiting_for

TOKEN = "T0pS3cretT0ken"  # in every address, so that a test can look for leaks


class Posted(NamedTuple):
    method: str
    target: str
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        """What a member of the chat would read, in any of the formats."""
        if self.headers["content-type"] != "application/json":
            return self.body.decode()
        return self.json.get("text") or self.json.get("content") or self.json["data"]["text"]


class Answer(NamedTuple):
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b"ok"
    after: asyncio.Event | None = None  # it is held back until then
    is_endless: bool = False  # its body goes on for as long as anyone reads


class StandInChat:
    def __init__(self, certificate_and_key=None):
        self.posts = defaultdict(list)  # by channel
        self._answers = defaultdict(deque)
        self._arrival = asyncio.Condition()
        self._conversations = set()
        self._tls = None
        if certificate_and_key:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._tls.load_cert_chain(*certificate_and_key)

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0, ssl=self._tls)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await cancel(*self._conversations)

    def address(self, channel):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}/hooks/{TOKEN}/{channel}"

    def will_answer(self, channel, *answers):
        """Each is an `Answer` or a status, and is used once. After them the channel answers 200."""
        self._answers[channel].extend(Answer(each) if isinstance(each, int) else each for each in answers)

    def texts(self, channel):
        return [post.text for post in self.posts[channel]]

    async def received(self, channel, count=1):
        """Waits until the channel has had so many posts, and gives them."""
        async with waiting_for(lambda: f"{count} posts to {channel}, which got {self.texts(channel)}"), self._arrival:
            await self._arrival.wait_for(lambda: len(self.posts[channel]) >= count)
        return self.posts[channel]

    def _accept(self, reader, writer):
        self._conversations.add(asyncio.create_task(self._converse(reader, writer)))

    async def _converse(self, reader, writer):
        try:
            with suppress(OSError, h11.ProtocolError):
                await self._answer(await _read_request(reader), writer)
        finally:
            writer.close()

    async def _answer(self, posted, writer):
        channel = urlsplit(posted.target).path.rpartition("/")[2]
        answer = self._answers[channel].popleft() if self._answers[channel] else Answer()
        async with self._arrival:
            self.posts[channel].append(posted)
            self._arrival.notify_all()
        if answer.after:
            await answer.after.wait()
        headers = "".join(f"{name}: {value}\r\n" for name, value in (*answer.headers, ("Connection", "close")))
        writer.write(f"HTTP/1.1 {answer.status} Stand-in\r\n{headers}\r\n".encode() + answer.body)
        while answer.is_endless:
            writer.write(b"x" * 4096)
            await writer.drain()
            await asyncio.sleep(0)


async def _read_request(reader):
    http, events = h11.Connection(h11.SERVER), []
    while not isinstance(event := http.next_event(), h11.EndOfMessage):
        if isinstance(event, h11.ConnectionClosed):
            raise ConnectionResetError
        if event is h11.NEED_DATA:
            http.receive_data(await reader.read(65536))
        else:
            events.append(event)
    request, *pieces = events
    headers = {name.decode(): value.decode() for name, value in request.headers}
    return Posted(request.method.decode(), request.target.decode(), headers, b"".join(piece.data for piece in pieces))


async def deliver(*servers, **duration):
    """Moves the clock on, and lets these nodes try every message that is due."""
    await servers[0].advance(**duration)
    quiet_rounds = 0
    while quiet_rounds < 2:  # in the first, a chore may have only just queued something
        await asyncio.gather(*(server.app.catch_up() for server in servers))
        senders = [server.app.features[Webhooks].sender for server in servers]
        for server, sender in zip(servers, senders, strict=True):
            await sender.chore.run_if_due(server.app.context.now)
        sending = [task for sender in senders for task in sender.sending.values()]
        await asyncio.gather(*sending)
        quiet_rounds = 0 if sending else quiet_rounds + 1
