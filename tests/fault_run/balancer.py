"""Stands between the clients and the nodes: spreads connections, sees every frame, and can lose a reply."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import WebSocketException


class Balancer:
    def __init__(self, ports: Sequence[int]) -> None:
        self.granted: Counter[int] = Counter()  # moves, by the port of the node that acknowledged them
        self.unavailable = 0
        self.resends = 0
        self.replies_to_lose = 0
        self._ports = cycle(ports)
        self._sent: set[tuple[int, int]] = set()
        self._clients: set[ServerConnection] = set()
        self._heard = asyncio.Event()

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._heard.clear()
            await self._heard.wait()

    async def let_them_play(self, random: Random, most: int = 200) -> None:
        goal = self.granted.total() + random.randrange(most // 5, most)
        await self.until(lambda: self.granted.total() >= goal)

    def spread_again(self) -> None:
        """Drops every connection, so that a node that has come back gets its share."""
        for client in self._clients:
            client.transport.abort()

    async def carry(self, client: ServerConnection) -> None:
        port, asked = next(self._ports), dict[object, str]()
        self._clients.add(client)
        with suppress(WebSocketException, OSError):
            async with connect(f"ws://127.0.0.1:{port}/ws", proxy=None, max_size=None, compression=None) as node:
                replies = asyncio.create_task(self._carry_replies(node, port, client, asked))
                try:
                    async for frame in client:
                        self._note_request(json.loads(frame), asked)
                        await node.send(frame)
                finally:
                    replies.cancel()
        self._clients.remove(client)

    def _note_request(self, request: dict[str, Any], asked: dict[object, str]) -> None:
        asked[request["id"]] = request["type"]
        if request["type"] == "move":
            self.resends += (request["game"], request["version"]) in self._sent
            self._sent.add((request["game"], request["version"]))

    async def _carry_replies(
        self, node: ClientConnection, port: int, client: ServerConnection, asked: dict[object, str]
    ) -> None:
        with suppress(WebSocketException):
            async for frame in node:
                reply = json.loads(frame)
                kind = asked.pop(reply.get("id"), None)
                self._heard.set()
                if reply["type"] == "error":
                    self.unavailable += reply["code"] == "unavailable"
                elif self.replies_to_lose and kind in ("register", "start", "move", "resign"):
                    self.replies_to_lose -= 1  # the node has committed, and the client will never hear of it
                    break
                elif kind == "move":
                    self.granted[port] += 1
                await client.send(frame)
        client.transport.abort()
