"""Where a connection comes from (its address, and the page that opened it), and where others find this machine."""

import socket
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

import psutil
from websockets.datastructures import Headers

from fairdeal_server.settings import Settings, is_loopback

_DEFAULT_PORTS = {"http": 80, "https": 443}
_FORWARDING_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


class Peers:
    def __init__(
        self,
        settings: Settings,
        public_url: Callable[[], str] | None = None,
        on_untrusted_proxy: Callable[[str], None] = lambda address: None,
    ) -> None:
        """Takes the settings that never change. `public_url` is asked each time, as that setting can change."""
        self._on_untrusted_proxy = on_untrusted_proxy
        self._proxies = [ip_network(proxy) for proxy in settings.trusted_proxies]
        self._listens_on_loopback = is_loopback(settings.host)
        self._origins = set(map(_origin, settings.origins)) - {None}
        self._public_url = public_url or (lambda: settings.public_url)

    def address(self, peer: str, headers: Headers) -> str:
        """Returns what the limits count by.

        Of forwarded addresses, only those that a trusted proxy added are believed.
        """
        address = _parsed(peer)
        if not self._is_trusted(address) and _is_forwarded(headers):
            self._on_untrusted_proxy(str(address))
        for hop in reversed(_listed(headers.get_all("X-Forwarded-For"))):
            if not self._is_trusted(address) or not (forwarded := _parsed(hop)):
                break
            address = forwarded
        return _counted_as(address)

    def is_from_network(self, peer: str, headers: Headers) -> bool:
        """Returns false only if a request is straight from this machine, and is addressed to it."""
        hosts = [_origin(f"http://{host}") for host in headers.get_all("Host")]
        is_to_loopback = all(host and is_loopback(host[1]) for host in hosts)
        return not (is_to_loopback and is_loopback(str(_parsed(peer)))) or self._is_proxied(peer, headers)

    def forwarded(self, peer: str, headers: Headers, name: str) -> str | None:
        """Returns such a header's first value, if a trusted proxy sent it."""
        return next(iter(_listed(headers.get_all(name))), None) if self._is_trusted(_parsed(peer)) else None

    def own_address(self, peer: str) -> str | None:
        """Returns what a socket counts against before it has sent headers.

        None for a listed proxy, which speaks for many.
        """
        address = _parsed(peer)
        return None if self._is_listed(address) else _counted_as(address)

    def may_connect(self, peer: str, headers: Headers) -> bool:
        """Returns whether the request's Origin is this server, or one that the organiser lists.

        Programs send none, and may connect.
        """
        return all(
            _origin(url) in self._origins or self._is_own(url, peer, headers) for url in headers.get_all("Origin")
        )

    def own_origin(self, peer: str, headers: Headers) -> str | None:
        """Returns the Origin of a request from this server's own page. One that is merely listed isn't that."""
        match headers.get_all("Origin"):
            case [url] if self._is_own(url, peer, headers):
                return url.lower()
        return None

    def needs_public_url(self, origin: str, peer: str, headers: Headers) -> bool:
        """Returns whether only `public_url` lets in this page of our own, as behind a proxy that doesn't pass on the
        Host.
        """
        return _origin(origin) not in self._origins and not self.is_addressed_to(origin, peer, headers)

    def _is_own(self, url: str, peer: str, headers: Headers) -> bool:
        return is_same_origin(url, self._public_url()) or self.is_addressed_to(url, peer, headers)

    def is_addressed_to(self, url: str, peer: str, headers: Headers) -> bool:
        """Returns whether the request was sent to the host of this URL."""
        if not (origin := _origin(url)):
            return False
        if self._listens_on_loopback and not is_loopback(origin[1]) and not self._is_proxied(peer, headers):
            return False  # a foreign site whose name has been pointed at this machine
        hosts = headers.get_all("Host")
        if self._is_trusted(_parsed(peer)):
            hosts = [*hosts, *_listed(headers.get_all("X-Forwarded-Host"))]
        return origin in (_origin(f"{origin[0]}://{host}") for host in hosts)

    def _is_proxied(self, peer: str, headers: Headers) -> bool:
        return self._is_listed(_parsed(peer)) or _is_forwarded(headers)

    def _is_trusted(self, address: IPv4Address | IPv6Address | None) -> bool:
        """Returns whether to believe its headers. Only this machine can reach a server on loopback, so that is too."""
        return self._is_listed(address) or (self._listens_on_loopback and address is not None and address.is_loopback)

    def _is_listed(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in proxy for proxy in self._proxies)


def _is_forwarded(headers: Headers) -> bool:
    return any(name in headers for name in _FORWARDING_HEADERS)


def is_same_origin(url: str, other: str) -> bool:
    return (origin := _origin(url)) is not None and origin == _origin(other)


def _counted_as(address: IPv4Address | IPv6Address | None) -> str:
    """Returns the address as it is counted. One household or office has a whole /64 of IPv6."""
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def _listed(values: Iterable[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",")]


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Parses an address, to which some proxies add the port."""
    if text.startswith("["):
        bare = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        bare = text.partition(":")[0]
    else:
        bare = text
    try:
        address = ip_address(bare)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url.lower())
        return parts.scheme, parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None


_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def own_address() -> str:
    """Returns an IPv4 address if the machine has one, as a phone seldom knows a machine by its name."""
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    interfaces = sorted(psutil.net_if_addrs().items(), key=lambda each: each[0].startswith(_VIRTUAL_INTERFACES))
    for name, addresses in interfaces:
        for found in addresses:
            if name in is_up and found.family == socket.AF_INET:
                address = ip_address(found.address)
                if not address.is_loopback and not address.is_link_local:
                    return str(address)
    return socket.gethostname()
