"""The cookie that keeps a browser signed in when it loses its local storage.

It holds the browser's token. A browser sends a host's cookies to all of its ports, and also when a sibling site asks.
So the cookie is named after the page's origin and path, and is read only for a page of this server's own.
"""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Annotated

import msgspec
from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from websockets.datastructures import Headers

from fairdeal_server.core.codes import digest
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.net.peers import Peers
from fairdeal_server.net.responses import plain

LIFETIME_SECONDS = 400 * 24 * 3600  # the longest that browsers allow. Each visit starts it again

_OURS = re.compile(r"(__Host-|__Secure-)?fairdeal-")


class _SignIn(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,100}\Z")]
    # Only the page knows its path, as a proxy strips it. Printable ASCII, without the `;` that would end it.
    path: Annotated[str, msgspec.Meta(pattern=r"\A/[!-:<-~]{0,500}\Z")]


class BrowserCookies:
    """What came with one socket's handshake."""

    def __init__(self, origin: str, headers: Headers) -> None:
        self._origin = origin
        sent = cookie_parser("; ".join(headers.get_all("Cookie")))
        self._values = {name: value for name, value in sent.items() if _OURS.match(name)}

    def token(self, path: str) -> str | None:
        return self._values.get(_name(self._origin, path))


class SignInCookie:
    """The route that sets and removes it."""

    def __init__(self, peers: Peers, revoke: Callable[[str], Awaitable[None]]) -> None:
        self._peers = peers
        self._revoke = revoke

    async def answer(self, request: Request) -> Response:
        try:
            sign_in = msgspec.json.decode(await request.body(), type=_SignIn)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return plain(HTTPStatus.BAD_REQUEST, "This takes JSON with a token and the page's path")
        is_leaving = request.method == "DELETE"
        if is_leaving:
            try:
                await self._revoke(sign_in.token)  # whoever holds a token may end it, wherever they ask from
            except DatabaseDown:
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server's database is unavailable")
        peer = request.client.host if request.client else ""
        if not (origin := self._peers.own_origin(peer, Headers(request.headers.items()))):
            return plain(HTTPStatus.FORBIDDEN, "Only this server's own page has the cookie. See the public_url setting")
        response = Response(None, HTTPStatus.NO_CONTENT, {"Cache-Control": "no-store"})
        response.set_cookie(
            _name(origin, sign_in.path),
            "" if is_leaving else sign_in.token,
            max_age=0 if is_leaving else LIFETIME_SECONDS,
            path=sign_in.path,
            secure=_is_secure(origin),
            httponly=True,
            samesite="strict",
        )
        return response


def _is_secure(origin: str) -> bool:
    """The browser's word for it, so a proxy needn't pass the scheme on."""
    return origin.startswith("https:")


def _name(origin: str, path: str) -> str:
    """The prefix stops a plain-HTTP page from planting the cookie, and at the root a sibling site too."""
    prefix = ("__Host-" if path == "/" else "__Secure-") if _is_secure(origin) else ""
    return f"{prefix}fairdeal-{digest(origin + path)[:12]}"
