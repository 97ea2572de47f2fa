"""The one port: who may connect, and how the server starts and stops."""

import asyncio
import errno
import logging
import ssl
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from fairdeal_protocol import MAX_REQUEST_BYTES
from fairdeal_server import metrics
from fairdeal_server.app import App
from fairdeal_server.clock import MINUTE, SECOND, Clock, system_clock
from fairdeal_server.core.rate_limits import Throttle
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import cancel
from fairdeal_server.db.database import Database, StoreError, database_url
from fairdeal_server.db.server_lock import claimed
from fairdeal_server.net.connection import GuardedConnection
from fairdeal_server.net.pages import Pages, respond
from fairdeal_server.net.peers import Peers
from fairdeal_server.net.session import Session
from fairdeal_server.settings import Settings

log = logging.getLogger(__name__)

# A frame between the request limit and this gets an error, and a larger one a close.
LARGEST_FRAME = 4 * MAX_REQUEST_BYTES
CLOSE_SECONDS = 2

NO_UPGRADE = (
    "This is Fairdeal's WebSocket address, but the request has no Upgrade header. "
    "If there is a proxy in between, it must pass on the Upgrade and Connection headers"
)


class StartError(Exception):
    """The message is for the organiser."""


@asynccontextmanager
async def running(settings: Settings, now: Clock = system_clock) -> AsyncIterator["Server"]:
    """A listening server. On leaving, it finishes the pending commits and closes every connection."""
    database = Database(database_url(settings.database, settings.data_dir))
    server = Server(App(settings, database, now))
    # The port is taken first, so that a start that fails on it leaves nothing on disk.
    await server.listen()
    try:
        with claimed(database):
            try:
                await server.open()
                yield server
            finally:
                await server.close()
    except StoreError as error:
        raise StartError(f"Can't use the database {database}. {error}") from None
    finally:
        await server.stop_listening()


class Server:
    _listener: Listener

    def __init__(self, app: App) -> None:
        self.app = app
        self._settings, self._limits, self._now = app.context.settings, app.context.limits, app.context.now
        self._pages = Pages(app)
        self._peers = Peers(self._settings)
        self._is_open = asyncio.Event()
        self.sessions: set[Session] = set()
        self._newcomers: dict[Session, int] = {}
        self._open_by_address: Counter[str] = Counter()
        self._arrivals = Throttle(self._now, 4 * self._limits.connections_per_address, MINUTE, "Too many connections")
        metrics.CONNECTIONS.set_function(self.sessions.__len__)

    @property
    def port(self) -> int:
        return int(self._listener.sockets[0].getsockname()[1])

    async def listen(self) -> None:
        host, port = self._settings.host, self._settings.port
        tls = _tls(self._settings)
        try:
            self._listener = await serve(
                self._converse,
                host,
                port,
                process_request=self._route,
                create_connection=GuardedConnection,
                compression=None,  # it would triple the memory of an idle connection
                max_size=LARGEST_FRAME,
                write_limit=1,  # "paused" then means that anything at all is unsent
                close_timeout=CLOSE_SECONDS,
                server_header=None,
                backlog=4096,
                ssl=tls,
            )
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise StartError(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port"
                ) from None
            raise StartError(
                f"Can't listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}"
            ) from None

    async def open(self) -> None:
        await self.app.start()
        self.app.every(1, self.close_silent_connections)
        self._is_open.set()

    async def close_silent_connections(self) -> None:
        """Those that have asked nothing in time. A viewer who has asked once may stay."""
        overdue = self._now() - self._limits.first_request_seconds * SECOND
        for session, opened_ms in list(self._newcomers.items()):
            if session.has_asked:
                del self._newcomers[session]
            elif opened_ms <= overdue:
                session.connection.transport.abort()

    async def close(self) -> None:
        self._listener.server.close()
        for session in self.sessions:
            session.is_stopping = True
        await self.app.stop_chores()
        await self.app.context.store.drain()
        await asyncio.sleep(0)  # for the replies to those commits
        await self.stop_listening()
        await self.app.close()

    async def stop_listening(self) -> None:
        self._listener.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._listener.wait_closed()
        for connection in self._listener.all_connections:
            connection.transport.abort()
        await cancel(*self._listener.handler_tasks)

    async def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path != "/ws":
            return await self._pages.get(request, path)
        if "websocket" not in "".join(request.headers.get_all("Upgrade")).lower():
            return respond(request, HTTPStatus.UPGRADE_REQUIRED, NO_UPGRADE, {"Upgrade": "websocket"})
        if not self._peers.may_connect(_peer(connection), request.headers):
            return respond(
                request, HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See the origins setting"
            )
        await self._is_open.wait()
        address = self._peers.address(_peer(connection), request.headers)
        try:
            self._arrivals.take(address)
        except Refusal as refusal:
            return respond(request, HTTPStatus.TOO_MANY_REQUESTS, str(refusal))
        if self._open_by_address[address] >= self._limits.connections_per_address:
            return respond(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address")
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        assert isinstance(connection, GuardedConnection)
        assert connection.request
        address = self._peers.address(_peer(connection), connection.request.headers)
        if self._settings.rate_limits:
            connection.guard(self._limits, self._now)
        session = Session(self.app, connection, address)
        self.sessions.add(session)
        self._newcomers[session] = self._now()
        self._open_by_address[address] += 1
        try:
            await session.run()
        except Exception:
            log.exception("a connection failed")
        finally:
            self.sessions.remove(session)
            self._newcomers.pop(session, None)
            self._open_by_address[address] -= 1
            if not self._open_by_address[address]:
                del self._open_by_address[address]


def _peer(connection: ServerConnection) -> str:
    return str((connection.remote_address or ("",))[0])


def _tls(settings: Settings) -> ssl.SSLContext | None:
    if not settings.tls_certificate:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(settings.tls_certificate, settings.tls_key or None, password="")
    except OSError as error:
        files = " and ".join(filter(None, (settings.tls_certificate, settings.tls_key)))
        reason = "they must be a PEM certificate and its key" if isinstance(error, ssl.SSLError) else error.strerror
        raise StartError(f"Can't use {files} for TLS: {reason}") from None
    return context
