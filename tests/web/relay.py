"""A reverse proxy on loopback that stands for a poor link: it delays, holds replies back, goes silent and cuts.

It can also serve under a path, speak TLS, and drop the `Upgrade` header as a badly set up proxy does.
"""

import asyncio
import contextlib
import re
import ssl
from urllib.parse import urlsplit


class Relay:
    def __init__(
        self, upstream: str, prefix: str = "", tls: ssl.SSLContext | None = None, *, round_trip_ms: float = 0
    ) -> None:
        self.round_trip_ms = round_trip_ms  # opening a connection costs one too. It may be changed at any time
        self.drops_upgrade = False
        self.own_answer: str | None = None  # a status and any headers, which it gives in place of the server's
        self.has_held_a_reply = asyncio.Event()
        self.targets: list[str] = []  # of each connection's first request
        self.reply_bytes = 0
        self._upstream = urlsplit(upstream)
        self._prefix = prefix
        self._tls = tls
        self._writers: list[asyncio.StreamWriter] = []
        self._sockets: list[asyncio.StreamWriter] = []  # both ends of each WebSocket
        self._silenced: set[asyncio.StreamWriter] = set()
        self._is_silent = False
        self._is_down = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    async def __aenter__(self) -> "Relay":
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        port = self._listener.sockets[0].getsockname()[1]
        self.address = f"{'https' if self._tls else 'http'}://127.0.0.1:{port}{self._prefix}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        self.cut()

    def hold_replies(self) -> None:
        self._flowing.clear()

    def release_replies(self) -> None:
        self._flowing.set()

    def go_silent(self, *, new_sockets_too: bool = False) -> None:
        """The open WebSockets lose all that is sent either way, for good, and neither end is told."""
        self._silenced.update(self._sockets)
        self._is_silent = new_sockets_too

    def cut(self) -> None:
        """Drops every WebSocket, and with them the replies that were held."""
        while self._sockets:
            self._sockets.pop().transport.abort()
        self.release_replies()

    def go_down(self) -> None:
        """Drops every connection, and each new one."""
        self._is_down = True
        self.cut()
        while self._writers:
            self._writers.pop().transport.abort()

    def answer_itself(self, answer: str) -> None:
        self.go_down()
        self._is_down, self.own_answer = False, answer

    def come_back(self) -> None:
        """New connections work again."""
        self.own_answer = None
        self._is_silent = self._is_down = False

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.IncompleteReadError):
            await asyncio.sleep(self.round_trip_ms / 1000)
            method, target, rest = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
            self.targets.append(target)
            if self._is_down:
                return
            if self.own_answer:
                writer.write(
                    f"HTTP/1.1 {self.own_answer}\r\nConnection: close\r\nContent-Length: 5\r\n\r\nproxy".encode()
                )
                return
            if not target.startswith(f"{self._prefix}/"):
                writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
                return
            await asyncio.sleep(self.round_trip_ms / 2000)
            replies, requests = await asyncio.open_connection(self._upstream.hostname, self._upstream.port)
            self._writers += [writer, requests]
            # A file that the browser is still fetching, such as the icon, is neither held nor cut.
            if is_socket := urlsplit(target).path.endswith("/ws"):
                self._sockets += [writer, requests]
                if self._is_silent:
                    self._silenced |= {writer, requests}
                if self.drops_upgrade:
                    rest = re.sub(r"(?im)^(upgrade|connection):.*\n", "", rest)
            if self._prefix:  # only a connection's first request has its path rewritten
                rest = rest.replace("Connection: keep-alive", "Connection: close")
            requests.write(f"{method} {target.removeprefix(self._prefix)} {rest}".encode())
            await asyncio.gather(self._copy(reader, requests), self._copy(replies, writer, True, is_socket))

    async def _copy(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_reply: bool = False, may_hold: bool = False
    ) -> None:
        """Reads on while earlier data is under way, so that the delay is one of distance and not of bandwidth."""
        now = asyncio.get_running_loop().time
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def read() -> None:
            with contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    self.reply_bytes += len(data) * is_reply
                    under_way.put_nowait((now() + self.round_trip_ms / 2000, data))
            under_way.put_nowait((0, b""))

        async def write() -> None:
            while (chunk := await under_way.get())[1]:
                arrives_at, data = chunk
                await asyncio.sleep(arrives_at - now())
                if may_hold and not self._flowing.is_set():
                    self.has_held_a_reply.set()
                    await self._flowing.wait()
                if writer not in self._silenced and not writer.is_closing():
                    writer.write(data)
            if writer not in self._silenced:
                writer.close()

        await asyncio.gather(read(), write())
