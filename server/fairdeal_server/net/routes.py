"""What plain HTTP serves. A new route is an entry in `http_app`, and gets compression and the usual headers."""

import hmac
import html
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fairdeal_protocol import ErrorCode, replies
from fairdeal_server import metrics
from fairdeal_server.app import App
from fairdeal_server.core.links import LINKS
from fairdeal_server.features.accounts import moving
from fairdeal_server.features.accounts.feature import Accounts
from fairdeal_server.features.links.previews import SERVER
from fairdeal_server.net.api import ADDRESSES, API, Api, error_response
from fairdeal_server.net.cookies import SignInCookie
from fairdeal_server.net.http_visitors import HttpVisitors
from fairdeal_server.net.link_pages import link_page, unfurling_tags
from fairdeal_server.net.pages import MANIFEST, Pages
from fairdeal_server.net.peers import Peers
from fairdeal_server.net.responses import plain, security_policy, usual_headers

SOCKET_PATH = "/ws"
IDENTITY_PATH = "/identity"
NO_UPGRADE = (
    "This is Fairdeal's WebSocket address, but the request has no Upgrade header. "
    "If there is a proxy in between, it must pass on the Upgrade and Connection headers"
)


def http_app(
    app: App, pages: Pages, peers: Peers, is_serving: Callable[[], Awaitable[bool]], has_started: Callable[[], bool]
) -> ASGIApp:
    """Builds the site. `is_serving` waits for a start that is under way, and `has_started` answers at once."""
    visitors = HttpVisitors(app, peers, is_serving)
    cookie = SignInCookie(peers, app.features[Accounts].signing_in, is_serving)
    routes = [
        Route("/healthz", partial(_health, app, has_started)),
        Route("/metrics", partial(_metrics, app)),
        Route(IDENTITY_PATH, partial(_identity, app, visitors)),
        Route(SOCKET_PATH, _no_upgrade),
        Route("/sign-in", cookie.answer, methods=["PUT", "DELETE"]),
        *Api(app, visitors).routes,
        Route(f"/{LINKS}{{view:path}}", partial(link_page, app.context, visitors)),
        Route("/", partial(_front_page, app, pages, visitors)),
        Route(f"/static/{MANIFEST}", partial(_manifest, app, pages)),
        Route("/{path:path}", pages.get),  # last, as it matches every path
    ]
    site = Starlette(
        routes=routes,
        middleware=[Middleware(GZipMiddleware, minimum_size=100, compresslevel=6)],
        exception_handlers={HTTPStatus.NOT_FOUND: _not_found, HTTPStatus.METHOD_NOT_ALLOWED: _wrong_method},
    )
    return partial(_with_usual_headers, site)


async def _front_page(app: App, pages: Pages, visitors: HttpVisitors, request: Request) -> Response:
    name, public_url = app.context.settings.name, app.context.settings.public_url
    tags = unfurling_tags(name, visitors.home(request), "", SERVER)
    if not public_url:
        return pages.index(request, name, tags)
    # A page that was opened at an older address asks the public one for its proof.
    response = pages.index(request, name, f'{tags}\n<meta name="public-url" content="{html.escape(public_url)}">')
    response.headers["Content-Security-Policy"] = security_policy(may_also_fetch=public_url + IDENTITY_PATH)
    return response


async def _identity(app: App, visitors: HttpVisitors, request: Request) -> Response:
    """Proves to a page at an older address that the public one is the same server.

    At any other address it proves nothing, or a site under a mistyped name could pass the question on to the right one.
    """
    any_page_may_read = {"Access-Control-Allow-Origin": "*"}
    if not visitors.is_at_public_url(request):
        return plain(HTTPStatus.NOT_FOUND, "This is not the server's public address", any_page_may_read)
    context, challenge = app.context, request.query_params.get("challenge", "")
    proof = moving.proof(context.heartbeat.node_id, context.settings.public_url, challenge)
    return plain(HTTPStatus.OK, proof, any_page_may_read)


async def _manifest(app: App, pages: Pages, request: Request) -> Response:
    return pages.manifest(request, app.context.settings.name)


async def _health(app: App, has_started: Callable[[], bool], request: Request) -> Response:
    if not has_started():
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server is starting or stopping")
    if problem := await app.problem():
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, problem)
    return plain(HTTPStatus.OK, "ok")


async def _metrics(app: App, request: Request) -> Response:
    if not (token := app.context.settings.metrics_token):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    given = "".join(request.headers.getlist("Authorization")).encode("latin-1")  # the bytes as they were sent
    if not hmac.compare_digest(given, f"Bearer {token}".encode()):
        return plain(HTTPStatus.UNAUTHORIZED, "Give the metrics token", {"WWW-Authenticate": "Bearer"})
    return Response(generate_latest(metrics.REGISTRY), media_type=CONTENT_TYPE_LATEST)


async def _no_upgrade(request: Request) -> Response:
    """Explains that the Upgrade header is missing.

    A request that does ask for a WebSocket never comes to the routes.
    """
    return plain(HTTPStatus.UPGRADE_REQUIRED, NO_UPGRADE, {"Upgrade": "websocket"})


async def _not_found(request: Request, error: Exception) -> Response:
    if request.scope["path"].startswith(API):
        return error_response(replies.Error(ErrorCode.NOT_FOUND, f"The addresses here are {ADDRESSES}"))
    return plain(HTTPStatus.NOT_FOUND, "There is no such page")


async def _wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    assert error.headers
    allowed = sorted(error.headers["Allow"].split(", "))
    status, message = HTTPStatus.METHOD_NOT_ALLOWED, f"Only {' and '.join(allowed)}"
    is_api = request.scope["path"].startswith(API)
    response = (
        error_response(replies.Error(ErrorCode.BAD_REQUEST, message), status) if is_api else plain(status, message)
    )
    response.headers["Allow"] = ", ".join(allowed)
    return response


async def _with_usual_headers(site: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Adds the usual headers to a response. A route may set its own value for any of them."""

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in usual_headers().items():
                headers.setdefault(name, value)
        await send(message)

    await site(scope, receive, send_with_headers)
