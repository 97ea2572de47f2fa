import asyncio
from http.client import HTTPConnection


def fetch_now(port, path, method="GET", headers=None):
    """The response, with its `body` read. The path is sent exactly as it is given."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


async def fetch(server, path, method="GET", headers=None):
    return await asyncio.to_thread(fetch_now, server.settings.port, path, method, headers)
