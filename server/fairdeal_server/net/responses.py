"""What every HTTP response has in common."""

from collections.abc import Mapping
from email.utils import formatdate
from http import HTTPStatus

from starlette.responses import PlainTextResponse

_USUAL = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
}


def usual_headers() -> dict[str, str]:
    return _USUAL | {"Date": formatdate(usegmt=True)}


def plain(status: int, message: str, headers: Mapping[str, str] | None = None) -> PlainTextResponse:
    return PlainTextResponse(f"{message}\n", status, headers)


def last_response(status: HTTPStatus, message: str) -> bytes:
    """A whole response that ends its connection, for a request that never reaches the routes."""
    response = plain(status, message, usual_headers() | {"Connection": "close"})
    lines = [f"HTTP/1.1 {status.value} {status.phrase}".encode(), *map(b": ".join, response.raw_headers)]
    return b"\r\n".join([*lines, b"", response.body])
