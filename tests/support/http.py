import asyncio
from functools import partial
from http.client import HTTPConnection, HTTPSConnection, parse_headers
from io import BytesIO

from tests.support.waiting import waiting_for


def fetch_now(port, path, method="GET", headers=None, tls=None):
    """The response, with its `body` read. The path is sent exactly as it is given."""
    connect = partial(HTTPSConnection, context=tls) if tls else HTTPConnection
    connection = connect("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


async def fetch(server, path, method="GET", headers=None):
    return await asyncio.to_thread(fetch_now, server.settings.port, path, method, headers)


class RawHttp:
    """A connection that sends exactly the bytes that it is given."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.send = writer.write

    @classmethod
    async def open(cls, port, **options):
        return cls(*await asyncio.open_connection("127.0.0.1", port, **options))

    async def status(self):
        """Of the next response, whose `headers` and `body` are kept."""
        async with waiting_for("a response's headers"):
            first, _, rest = (await self.reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
        self.headers = parse_headers(BytesIO(rest))
        self.body = await self.reader.readexactly(int(self.headers.get("Content-Length", 0)))
        return int(first.split()[1])

    async def ask(self, request):
        self.send(request)
        return await self.status()

    async def rest(self):
        """All that comes until the server ends the connection."""
        try:
            async with waiting_for("the server to end the connection"):
                return await self.reader.read()
        except ConnectionResetError:
            return b""


def request(line="GET /healthz", *headers, body=b""):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode() + body


def post(size):
    return request("POST /", f"Content-Length: {size}", body=b"x" * size)


def handshake(*headers, line="GET /ws", body=b""):
    asking = ("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13")
    return request(line, *asking, f"Sec-WebSocket-Key: {'A' * 22}==", *headers, body=body)
