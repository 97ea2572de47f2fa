"""Whoever asks over plain HTTP. They are never signed in, whatever cookie they send, and their address pays."""

import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

import msgspec
from starlette.requests import Request
from websockets.datastructures import Headers

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.app import App
from fairdeal_server.core.route import Route
from fairdeal_server.net.peers import Peers
from fairdeal_server.net.rate_limited import RateLimitedVisitor

_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


class _HttpVisitor(RateLimitedVisitor):
    """For one request."""

    reply: replies.BaseReply

    async def ask(self, route: Route[Any, Any], request: requests.BaseRequest) -> replies.BaseReply:
        allowance = self._allowances.of(self.address) if self._allowances else None
        if not allowance or self._pay(route, request, allowance):
            await self._answer(route, request, allowance)
        return self.reply

    def _send(self, reply: replies.BaseReply, frame: bytes) -> None:
        self.reply = msgspec.structs.replace(reply, id=msgspec.UNSET)

    def push(self, slot: str, frame: bytes) -> None:
        raise TypeError("A request over HTTP must only read")


class HttpVisitors:
    def __init__(self, app: App, peers: Peers, is_serving: Callable[[], Awaitable[bool]]) -> None:
        self._app = app
        self._peers = peers
        self._is_serving = is_serving

    async def ask(
        self, http: Request, request: requests.BaseRequest, route: Route[Any, Any] | None = None
    ) -> replies.BaseReply:
        if not await self._is_serving():
            return replies.Error(ErrorCode.UNAVAILABLE, "The server is stopping", 2000)
        return await self._stranger(http).ask(route or self._app.routes[type(request)], request)

    async def may_read(self, http: Request) -> bool:
        """Returns whether the boards are open to whoever sent this."""
        return await self._is_serving() and self._app.context.access.may_read(self._stranger(http))

    def _stranger(self, http: Request) -> _HttpVisitor:
        peer, headers = _sender(http)
        address, is_from_network = self._peers.address(peer, headers), self._peers.is_from_network(peer, headers)
        stranger = _HttpVisitor(self._app.context, address, is_from_network=is_from_network)
        # A chat that previews stale links from the office's address must not use up the guesses of its players.
        stranger.guesser = f"{address} over HTTP"
        return stranger

    def allowed_origin(self, http: Request) -> str | None:
        """Returns the Origin of a page that may read the answer, which is one that may open a socket too."""
        return http.headers.get("Origin") if self._peers.may_connect(*_sender(http)) else None

    def is_at_public_url(self, http: Request) -> bool:
        """Returns whether the request came by the public address's scheme, and names its host."""
        public_url = self._app.context.settings.public_url
        is_to_its_host = self._peers.is_addressed_to(public_url, *_sender(http))
        return is_to_its_host and urlsplit(public_url).scheme == self._scheme(http)

    def _scheme(self, http: Request) -> str:
        told = self._peers.forwarded(*_sender(http), "X-Forwarded-Proto") or http.scope["scheme"]
        return "https" if told == "https" else "http"

    def home(self, http: Request) -> str:
        """Returns the server's address, with no slash at its end.

        Without `public_url`, the request's word is taken for it.
        """
        if public_url := self._app.context.settings.public_url:
            return public_url
        peer, headers = _sender(http)
        host = self._peers.forwarded(peer, headers, "X-Forwarded-Host") or http.headers.get("Host", "")
        return f"{self._scheme(http)}://{host if _HOST.fullmatch(host) else 'localhost'}"


def _sender(http: Request) -> tuple[str, Headers]:
    return http.client.host if http.client else "", Headers(http.headers.items())
