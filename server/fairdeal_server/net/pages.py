"""Plain HTTP: the page's files, `/healthz` and `/metrics`."""

import gzip
import hashlib
import hmac
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from fairdeal_server import metrics
from fairdeal_server.app import App
from fairdeal_server.resources import web_dir

_STATIC = web_dir()
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_ALWAYS = {
    "Connection": "close",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
}


class _File(NamedTuple):
    content: bytes
    zipped: bytes
    headers: dict[str, str]


def respond(
    request: Request, status: HTTPStatus, body: str | bytes, headers: Mapping[str, str] | None = None
) -> Response:
    content = f"{body}\n".encode() if isinstance(body, str) else body
    described = {"Content-Type": "text/plain; charset=utf-8", "Content-Length": str(len(content))}
    has_body = request.method != "HEAD" and status is not HTTPStatus.NOT_MODIFIED
    all_headers = Headers({**_ALWAYS, **described, **(headers or {})})
    return Response(status.value, status.phrase, all_headers, content if has_body else b"")


class Pages:
    def __init__(self, app: App) -> None:
        self._app = app
        # A request only ever picks from this table, so no path can leave the folder.
        paths = [path for path in _STATIC.rglob("*") if path.suffix in _TYPES]
        self._files = {f"/static/{path.relative_to(_STATIC).as_posix()}": _load(path) for path in paths}
        if "/static/index.html" in self._files:
            self._files["/"] = self._files.pop("/static/index.html")

    async def get(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return respond(request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD", {"Allow": "GET, HEAD"})
        if path in self._files:
            return _serve(request, self._files[path])
        if path == "/healthz":
            if await self._app.is_healthy():
                return respond(request, HTTPStatus.OK, "ok")
            return respond(request, HTTPStatus.SERVICE_UNAVAILABLE, "Today's deals can't be played yet")
        if path == "/metrics" and (token := self._app.context.settings.metrics_token):
            given = "".join(request.headers.get_all("Authorization")).encode(errors="replace")
            if hmac.compare_digest(given, f"Bearer {token}".encode()):
                return respond(
                    request, HTTPStatus.OK, generate_latest(metrics.REGISTRY), {"Content-Type": CONTENT_TYPE_LATEST}
                )
            return respond(request, HTTPStatus.UNAUTHORIZED, "Give the metrics token", {"WWW-Authenticate": "Bearer"})
        return respond(request, HTTPStatus.NOT_FOUND, "There is no such page")


def _load(path: Path) -> _File:
    content = path.read_bytes()
    tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _File(
        content, gzip.compress(content), {"Content-Type": _TYPES[path.suffix], "ETag": tag, "Vary": "Accept-Encoding"}
    )


def _serve(request: Request, file: _File) -> Response:
    content, headers = file.content, file.headers
    if "gzip" in "".join(request.headers.get_all("Accept-Encoding")):
        content, headers = file.zipped, headers | {"Content-Encoding": "gzip"}
    is_cached = file.headers["ETag"] in request.headers.get_all("If-None-Match")
    return respond(request, HTTPStatus.NOT_MODIFIED if is_cached else HTTPStatus.OK, content, headers)
