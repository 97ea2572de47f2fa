"""One try at one address, with httpx. Only the courier's thread and the command import this, as that takes a while."""

import asyncio
import logging
import math
import socket
import ssl
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version

import httpx
import msgspec

from fairdeal_server.clock import SECOND, Clock, to_ms
from fairdeal_server.features.webhooks import outcomes
from fairdeal_server.features.webhooks.formats import Post
from fairdeal_server.features.webhooks.outcomes import Outcome, Verdict

PATIENCE_SECONDS = 10  # for the whole exchange, so that a reply which trickles in ends too
REPLY_BYTES_READ = 4096

# They log each address, and the headers of each reply.
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpcore").setLevel(logging.WARNING)

_HEADERS = {"User-Agent": f"Fairdeal/{version('fairdeal')}", "Accept-Encoding": "identity"}


class _DiscordLimit(msgspec.Struct):
    retry_after: float


async def send(post: Post, now: Clock) -> Outcome:
    """Raises nothing, as the text of an error may quote the address."""
    outcome = None
    try:
        url = httpx.URL(post.address)
        url = url.copy_merge_params(post.query) if post.query else url
        # A proxy only tunnels HTTPS, but would read a plain address.
        client = httpx.AsyncClient(verify=_trusted(), trust_env=url.scheme == "https", timeout=None, headers=_HEADERS)
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            client,
            client.stream("POST", url, content=post.body, headers=post.headers, follow_redirects=False) as reply,
        ):
            asked_wait_ms = wait_in_header(reply.headers.get("Retry-After", ""), now())
            outcome = outcomes.of_status(reply.status_code, post.kind, asked_wait_ms)
            if reply.status_code == httpx.codes.TOO_MANY_REQUESTS and not asked_wait_ms:
                outcome = outcome._replace(asked_wait_ms=await _wait_in_body(reply))
    except Exception as error:
        return outcome or _of_error(error)
    return outcome


def wait_in_header(retry_after: str, now: int) -> int:
    """Seconds or a date. Anything else asks for no wait."""
    with suppress(ValueError):
        return _to_wait_ms(float(retry_after))
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return max(0, to_ms(moment.replace(tzinfo=moment.tzinfo or UTC)) - now)
    return 0


async def _wait_in_body(reply: httpx.Response) -> int:
    body = b""
    async for chunk in reply.aiter_raw(REPLY_BYTES_READ):
        body = chunk
        break
    return _to_wait_ms(msgspec.json.decode(body, type=_DiscordLimit).retry_after)


def _to_wait_ms(seconds: float) -> int:
    return math.ceil(min(seconds, 10**9) * SECOND) if seconds > 0 else 0


@cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _of_error(error: BaseException) -> Outcome:
    if isinstance(error, TimeoutError):
        return Outcome(Verdict.TRY_AGAIN, f"The chat gave no answer within {PATIENCE_SECONDS} seconds")
    if isinstance(error, httpx.InvalidURL | UnicodeError):
        return Outcome(Verdict.GIVE_UP, "The address isn't valid. Remove it, and add it again")
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Outcome(Verdict.TRY_AGAIN, "This server doesn't trust the chat's certificate")
        if isinstance(cause, socket.gaierror):
            return Outcome(Verdict.TRY_AGAIN, "The address's host wasn't found")
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, httpx.ConnectError):
        return Outcome(Verdict.TRY_AGAIN, "No connection could be made to the chat")
    return Outcome(Verdict.TRY_AGAIN, f"The exchange with the chat broke off ({type(error).__name__})")
