"""Accepts sockets, and holds each address to its share of them from that moment, before TLS or HTTP."""

import asyncio
import logging
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress

from fairdeal_server.net.accepted_socket import CLOSE_SECONDS, AcceptedSocket
from fairdeal_server.net.peers import Peers

log = logging.getLogger(__name__)

SPARE_SOCKETS = 32  # so that an address with all its WebSockets open can still load the page, and be told why not
HANDSHAKE_SECONDS = 10  # for TLS
_BACKLOG = 4096
_ACCEPTS_A_TURN = 16  # few, so that the sockets dropped to make room are closed before many more are opened


class Listener:
    """The loop's own server tells of a socket only after its TLS handshake, so it can't count those that stall."""

    def __init__(
        self, peers: Peers, most_per_address: int, speak: Callable[[AcceptedSocket], asyncio.Protocol]
    ) -> None:
        self.accepted: set[AcceptedSocket] = set()
        self.closed_count = 0  # so far
        self.websockets_by_address: Counter[str] = Counter()
        self._others_by_address: dict[str, dict[AcceptedSocket, None]] = {}  # oldest first
        self._peers = peers
        self._most_per_address = most_per_address
        self._speak = speak
        self._loop = asyncio.get_running_loop()
        self._sockets: list[socket.socket] = []
        self._tls: ssl.SSLContext | None = None
        self._starting: set[asyncio.Task[None]] = set()
        self._is_empty = asyncio.Event()

    async def listen(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Returns the port that was taken."""
        self._sockets, self._tls = await self._bind(host, port), tls
        for raw in self._sockets:
            raw.setblocking(False)
            raw.listen(_BACKLOG)
            self._watch(raw)
        return int(self._sockets[0].getsockname()[1])

    def stop_accepting(self) -> None:
        while self._sockets:
            raw = self._sockets.pop()
            self._loop.remove_reader(raw.fileno())
            raw.close()

    async def close(self) -> None:
        self.stop_accepting()
        for sock in list(self.accepted):
            sock.shut_down()
        await self._wait_until_empty()
        for sock in list(self.accepted):
            sock.abort()
        await self._wait_until_empty()

    def count_as_websocket(self, sock: AcceptedSocket, address: str) -> None:
        """Counts a socket as a WebSocket of this address, until `forget_websocket`.

        Behind a proxy, the address is only known now.
        """
        self._uncount(sock)
        self.websockets_by_address[address] += 1

    def forget_websocket(self, address: str) -> None:
        self.websockets_by_address[address] -= 1
        if not self.websockets_by_address[address]:
            del self.websockets_by_address[address]

    async def _bind(self, host: str, port: int) -> list[socket.socket]:
        if host == "::":  # The loop would leave out IPv4.
            return [
                socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=socket.has_dualstack_ipv6())
            ]
        # The loop knows how to bind every address of a name, on each platform.
        with closing(await self._loop.create_server(asyncio.Protocol, host, port, start_serving=False)) as bound:
            return [raw.dup() for raw in bound.sockets]

    def _watch(self, listening: socket.socket) -> None:
        if listening in self._sockets:
            self._loop.add_reader(listening.fileno(), self._accept, listening)

    def _accept(self, listening: socket.socket) -> None:
        for _ in range(_ACCEPTS_A_TURN):
            try:
                raw, (peer, *_) = listening.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:  # usually, no file descriptor is left
                log.warning("can't accept connections for now", extra={"reason": error.strerror})
                self._loop.remove_reader(listening.fileno())
                self._loop.call_later(1, self._watch, listening)
                return
            sock = AcceptedSocket(raw, peer, self._forget)
            self.accepted.add(sock)
            self._count(sock)
            task = self._loop.create_task(self._start(sock, raw))
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    async def _start(self, sock: AcceptedSocket, raw: socket.socket) -> None:
        try:
            raw.setblocking(False)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await self._loop.connect_accepted_socket(
                lambda: self._speak(sock),
                raw,
                ssl=self._tls,
                ssl_handshake_timeout=HANDSHAKE_SECONDS if self._tls else None,
                ssl_shutdown_timeout=CLOSE_SECONDS if self._tls else None,
            )
        except OSError:  # the peer left, or its TLS handshake failed
            sock.lost()

    def _count(self, sock: AcceptedSocket) -> None:
        """Makes room by dropping an older socket, so that a newcomer from a busy office is not the one turned away."""
        if not (address := self._peers.own_address(sock.peer)):
            return
        others = self._others_by_address.setdefault(address, {})
        room = max(self._most_per_address - self.websockets_by_address[address], SPARE_SOCKETS)
        while len(others) >= room:
            # A browser doesn't miss a connection that it was only keeping alive.
            dropped = next((other for other in others if other.is_idle), next(iter(others)))
            del others[dropped]
            dropped.abort()
        others[sock] = None

    def _uncount(self, sock: AcceptedSocket) -> None:
        address = self._peers.own_address(sock.peer)
        if address and (others := self._others_by_address.get(address)):
            others.pop(sock, None)
            if not others:
                del self._others_by_address[address]

    def _forget(self, sock: AcceptedSocket) -> None:
        self._uncount(sock)
        self.accepted.discard(sock)
        self.closed_count += 1
        if not self.accepted:
            self._is_empty.set()

    async def _wait_until_empty(self) -> None:
        if self.accepted:
            self._is_empty.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_empty.wait(), CLOSE_SECONDS)
