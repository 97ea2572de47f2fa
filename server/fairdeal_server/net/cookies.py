"""The cookie that keeps a browser signed in when it loses its local storage.

A browser sends a host's cookies to all of its ports, and also when a sibling site asks. So the cookie holds a secret of
its own, from which the token can't be worked out, and goes only to the socket's path. It is named after the page's
origin and path, works under no other name, and is read only for a page of this server's own.
"""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Annotated

import msgspec
from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from websockets.datastructures import Headers

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.codes import digest
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.visitor import SentCookie
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.features.accounts.signing_in import SigningIn
from fairdeal_server.net.peers import Peers
from fairdeal_server.net.responses import plain

LIFETIME_SECONDS = 400 * 24 * 3600  # the longest that browsers allow. Each visit starts it again
_OURS = re.compile(r"(__Host-|__Secure-)?fairdeal-")


class _SignIn(msgspec.Struct):
    token: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{1,100}\Z")]
    # Only the page knows its path, as a proxy strips it. Printable ASCII, without the `;` that would end it.
    path: Annotated[str, msgspec.Meta(pattern=r"\A/[!-:<-~]{0,500}\Z")]


class _PageCookie:
    """The cookie of the page at this origin and path."""

    def __init__(self, origin: str, page_path: str) -> None:
        # The browser's word for it, so a proxy needn't pass the scheme on.
        self.is_secure = origin.startswith("https:")
        self.path = f"{page_path.rpartition('/')[0]}/ws"
        page = digest(origin + page_path)[:12]
        # The prefix stops a plain-HTTP page from planting the cookie.
        prefix = "__Secure-" if self.is_secure else ""
        self.name = f"{prefix}fairdeal-socket-{page}"
        # Release 0.2.0 left a cookie of this name in browsers, which holds the token and goes to the whole page.
        older_prefix = "__Host-" if self.is_secure and page_path == "/" else prefix
        self.older_name = f"{older_prefix}fairdeal-{page}"

    def secret_for(self, token: str) -> str:
        return digest(f"cookie {self.name} {token}")

    def hash_of(self, secret: str) -> str:
        """Includes the name, so that a cookie which was read over plain HTTP can't be passed off as one of HTTPS."""
        return digest(f"{self.name} {secret}")


class BrowserCookies:
    """What came with one socket's handshake."""

    def __init__(self, origin: str, headers: Headers) -> None:
        self._origin = origin
        sent = cookie_parser("; ".join(headers.get_all("Cookie")))
        self._values = {name: value for name, value in sent.items() if _OURS.match(name)}

    def of_page(self, page_path: str) -> SentCookie | None:
        cookie = _PageCookie(self._origin, page_path)
        if secret := self._values.get(cookie.name):
            return SentCookie(cookie.hash_of(secret), holds_token=False, is_secure=cookie.is_secure)
        if token := self._values.get(cookie.older_name):
            return SentCookie(digest(token), holds_token=True, is_secure=cookie.is_secure)
        return None


class SignInCookie:
    """The route that sets and removes it."""

    def __init__(self, peers: Peers, signing_in: SigningIn, is_serving: Callable[[], Awaitable[bool]]) -> None:
        self._peers = peers
        self._signing_in = signing_in
        self._is_serving = is_serving

    async def answer(self, request: Request) -> Response:
        try:
            sign_in = msgspec.json.decode(await request.body(), type=_SignIn)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return plain(HTTPStatus.BAD_REQUEST, "This takes JSON with a token and the page's path")
        if not await self._is_serving():
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping")
        try:
            return await self._set_or_remove(request, sign_in)
        except DatabaseDown:
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server's database is unavailable")
        except Refusal as refusal:
            is_too_often = refusal.code is ErrorCode.RATE_LIMITED
            return plain(HTTPStatus.TOO_MANY_REQUESTS if is_too_often else HTTPStatus.FORBIDDEN, str(refusal))

    async def _set_or_remove(self, request: Request, sign_in: _SignIn) -> Response:
        is_leaving = request.method == "DELETE"
        if is_leaving:
            await self._signing_in.revoke(sign_in.token)  # whoever holds a token may end it, wherever they ask from
        peer = request.client.host if request.client else ""
        if not (origin := self._peers.own_origin(peer, Headers(request.headers.items()))):
            return plain(HTTPStatus.FORBIDDEN, "Only this server's own page has the cookie. See the public_url setting")
        cookie = _PageCookie(origin, sign_in.path)
        secret = "" if is_leaving else cookie.secret_for(sign_in.token)
        if secret:
            await self._signing_in.accept_cookie(sign_in.token, cookie.hash_of(secret))
        response = Response(None, HTTPStatus.NO_CONTENT, {"Cache-Control": "no-store"})
        response.set_cookie(
            cookie.name,
            secret,
            max_age=0 if is_leaving else LIFETIME_SECONDS,
            path=cookie.path,
            secure=cookie.is_secure,
            httponly=True,
            samesite="strict",
        )
        if cookie.older_name in request.cookies:
            response.delete_cookie(cookie.older_name, path=sign_in.path, secure=cookie.is_secure, httponly=True)
        return response
