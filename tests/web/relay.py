"""A reverse proxy on loopback, which can serve under a path, speak TLS, hold replies back and cut connections."""

import asyncio
import contextlib
import ssl
from urllib.parse import urlsplit


class Relay:
    def __init__(self, upstream: str, prefix: str = "", tls: ssl.SSLContext | None = None) -> None:
        self._upstream = urlsplit(upstream)
        self._prefix = prefix
        self._tls = tls
        self._writers: list[asyncio.StreamWriter] = []
        self._flowing = asyncio.Event()
        self._flowing.set()
        self.has_held_a_reply = asyncio.Event()
        self.targets: list[str] = []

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

    def cut(self) -> None:
        """Drops every WebSocket, and with them the replies that were held."""
        while self._writers:
            self._writers.pop().transport.abort()
        self.release_replies()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.IncompleteReadError):
            method, target, rest = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
            self.targets.append(target)
            if not target.startswith(f"{self._prefix}/"):
                writer.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
                return
            replies, requests = await asyncio.open_connection(self._upstream.hostname, self._upstream.port)
            # A file that the browser is still fetching, such as the icon, is neither held nor cut.
            if is_socket := target.endswith("/ws"):
                self._writers += [writer, requests]
            else:  # only a connection's first request has its path rewritten
                rest = rest.replace("Connection: keep-alive", "Connection: close")
            requests.write(f"{method} {target.removeprefix(self._prefix)} {rest}".encode())
            await asyncio.gather(self._copy(reader, requests, False), self._copy(replies, writer, is_socket))

    async def _copy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_reply: bool) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if is_reply and not self._flowing.is_set():
                    self.has_held_a_reply.set()
                    await self._flowing.wait()
                writer.write(data)
