"""One try at one address, with httpx. It is imported only when needed, as that takes a while."""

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

import certifi
import httpx
import msgspec

from fairdeal_server.clock import SECOND, Clock, to_ms
from fairdeal_server.features.webhooks import local_addresses, outcomes, proxies
from fairdeal_server.features.webhooks.formats import Post
from fairdeal_server.features.webhooks.local_addresses import LocalAddress
from fairdeal_server.features.webhooks.outcomes import Outcome, Verdict
from fairdeal_server.features.webhooks.proxies import Proxy

PATIENCE_SECONDS = 10  # for the whole exchange, so that a reply which trickles in ends too
CONNECT_SECONDS = 3  # for one IP address of a host that has another to try
REPLY_BYTES_READ = 4096

# They log each address, and the headers of each reply.
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpcore").setLevel(logging.WARNING)

_HEADERS = {"User-Agent": f"Fairdeal/{version('fairdeal')}", "Accept-Encoding": "identity"}


class _DiscordLimit(msgspec.Struct):
    retry_after: float


class _UnusableProxy(Exception):
    pass


async def send(post: Post, now: Clock) -> Outcome:
    """Posts a message, and returns how that went. It raises nothing, as the text of an error may quote the address."""
    proxy = None
    try:
        url = httpx.URL(post.address)
        url = url.copy_merge_params(post.query) if post.query else url
        proxy = proxies.for_address(url.scheme, _host(url), url.port)
        deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        async with _client(proxy) as client:
            async with asyncio.timeout_at(deadline):
                reply = await _request(client, url, post, proxy)
            body = await _start_of_body(reply, deadline)
            await reply.aclose()
    except Exception as error:
        return _of_error(error, proxy)
    if reply.is_success:
        return outcomes.of_success(post.kind, reply.headers.get("Content-Type", ""), body)
    asked_wait_ms = wait_in_header(reply.headers.get("Retry-After", ""), now()) or _wait_in_body(body)
    return outcomes.of_failure(reply.status_code, post.kind, asked_wait_ms)


async def leads_to_local_address(address: str) -> bool:
    """Looks the host up, and connects to nothing. One that can't be looked up is left to the check at delivery."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await local_addresses.resolve(_host(httpx.URL(address)))
    except LocalAddress:
        return True
    except (OSError, httpx.InvalidURL, UnicodeError):
        pass
    return False


def _host(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii")


def _client(proxy: Proxy | None) -> httpx.AsyncClient:
    try:
        through = httpx.Proxy(proxy.url) if proxy else None
    except (ValueError, httpx.InvalidURL):
        raise _UnusableProxy from None
    if through and through.url.scheme == "https":
        through = httpx.Proxy(through.url, auth=through.auth, ssl_context=_trusted())
    return httpx.AsyncClient(verify=_trusted(), proxy=through, trust_env=False, timeout=None, headers=_HEADERS)


@cache
def _trusted() -> ssl.SSLContext:
    """Trusts the public authorities, and also the system's or those that SSL_CERT_FILE and SSL_CERT_DIR name."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


async def _request(client: httpx.AsyncClient, url: httpx.URL, post: Post, proxy: Proxy | None) -> httpx.Response:
    """Sends the post, and returns the reply with its body unread."""

    async def post_to(host: str, connect_seconds: float | None = None) -> httpx.Response:
        request = client.build_request(
            "POST",
            url.copy_with(host=host),
            content=post.body,
            headers=post.headers | {"Host": url.netloc.decode("ascii")},
            timeout=httpx.Timeout(None, connect=connect_seconds),
            extensions={"sni_hostname": _host(url)},
        )
        return await client.send(request, stream=True, follow_redirects=False)

    if post.may_be_local:
        return await post_to(_host(url))
    if proxy:
        with suppress(socket.gaierror):  # in some offices, only the proxy can look up a name
            await local_addresses.resolve(_host(url))
        return await post_to(_host(url))
    # The connection goes to an address that was checked, as a second look-up of the name might give another.
    *first_addresses, last_address = await local_addresses.resolve(_host(url))
    for address in first_addresses:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await post_to(address, CONNECT_SECONDS)
    return await post_to(last_address)


async def _start_of_body(reply: httpx.Response, deadline: float) -> bytes:
    """Returns as much as arrives in time. The status stands even if the body breaks off."""
    body = b""
    with suppress(TimeoutError, httpx.TransportError):
        async with asyncio.timeout_at(deadline):
            async for chunk in reply.aiter_raw():
                body += chunk
                if len(body) >= REPLY_BYTES_READ:
                    break
    return body[:REPLY_BYTES_READ]


def wait_in_header(retry_after: str, now: int) -> int:
    """Reads a Retry-After header, which has seconds or a date, as milliseconds. Anything else asks for no wait."""
    with suppress(ValueError):
        return _to_wait_ms(float(retry_after))
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return max(0, to_ms(moment.replace(tzinfo=moment.tzinfo or UTC)) - now)
    return 0


def _wait_in_body(body: bytes) -> int:
    try:
        return _to_wait_ms(msgspec.json.decode(body, type=_DiscordLimit).retry_after)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return 0


def _to_wait_ms(seconds: float) -> int:
    return math.ceil(min(seconds, 10**9) * SECOND) if seconds > 0 else 0


def _of_error(error: BaseException, proxy: Proxy | None) -> Outcome:
    if isinstance(error, httpx.InvalidURL | UnicodeError):
        return Outcome(Verdict.GIVE_UP, "The address isn't valid. Remove it, and add it again")
    if isinstance(error, LocalAddress):
        return Outcome(Verdict.TRY_AGAIN, "Nothing was sent, as the host now has a loopback or link-local address")
    if not proxy:
        return Outcome(Verdict.TRY_AGAIN, _reason(error))
    if isinstance(error, _UnusableProxy):
        reason = f"The server's variable {proxy.variable} must be an http://, https:// or socks5:// address"
        return Outcome(Verdict.TRY_AGAIN, reason)
    return Outcome(Verdict.TRY_AGAIN, f"{_reason(error)}. The server uses the proxy in its variable {proxy.variable}")


def _reason(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return f"The chat gave no answer within {PATIENCE_SECONDS} seconds"
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                "This server doesn't trust the chat's certificate. SSL_CERT_FILE can name the authority that signed it"
            )
        if isinstance(cause, socket.gaierror):
            return "The host wasn't found"
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return "No connection could be made to the chat"
    return f"The exchange with the chat broke off ({type(error).__name__})"
