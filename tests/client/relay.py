"""A real socket between a client and the server, which can lose, hold back and change frames."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class Relay:
    def __init__(self, upstream):
        self.upstream = upstream
        self.url = None
        self.requests = []
        self.lose_reply_to = set()  # request types: the next of each is carried out, and then the socket is cut
        self.refusals = []  # errors that answer the next requests instead of the server
        self.rewrite = lambda reply: [reply]
        self.flowing = asyncio.Event()
        self.flowing.set()

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    async def carry(self, client):
        doomed = set()
        with suppress(ConnectionClosed, OSError):
            async with connect(self.upstream, proxy=None, max_size=None) as server:
                replies = asyncio.create_task(self._carry_replies(server, client, doomed))
                try:
                    async for frame in client:
                        self.requests.append(request := json.loads(frame))
                        if request["type"] in self.lose_reply_to:
                            self.lose_reply_to.remove(request["type"])
                            doomed.add(request["id"])
                        if self.refusals:
                            await client.send(
                                json.dumps({"id": request["id"], "type": "error", **self.refusals.pop(0)})
                            )
                        else:
                            await server.send(frame)
                finally:
                    replies.cancel()

    async def _carry_replies(self, server, client, doomed):
        with suppress(ConnectionClosed):
            async for frame in server:
                if (reply := json.loads(frame)).get("id") in doomed:
                    break
                await self.flowing.wait()
                for message in self.rewrite(reply):
                    await client.send(json.dumps(message))
        client.transport.abort()


@asynccontextmanager
async def relay_to(upstream):
    relay = Relay(upstream)
    async with serve(relay.carry, "127.0.0.1", 0) as listener:
        relay.url = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}/ws"
        yield relay
