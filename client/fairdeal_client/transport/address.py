"""A server's address, read as people type or paste it."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from fairdeal_client.errors import FairdealError
from fairdeal_client.typed import plain

DEFAULT_PORT = 8765
DEFAULT_SERVER = f"localhost:{DEFAULT_PORT}"

_IS_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
_KIND_OF_ROUTE = {
    "invite": "invitation",
    "sign-in": "sign_in",
    "organiser": "organiser",
    "join": "club",
    "race": "room",
    "follow": "room_to_follow",
    "tournament": "tournament",
}
_LINKS = "/to/"  # where a server's address ends in a path link
_CODE_IN_PATH = ("race", "follow", "tournament")  # a proxy may log a path, so other codes stay in the fragment
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "0.0.0.0", "::"}


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int
    path: str  # empty, or the sub-path behind a proxy

    @property
    def is_local(self) -> bool:
        return self.host in _THIS_MACHINE

    @property
    def socket_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._authority(self.host)}{self.path}/ws"

    @property
    def key(self) -> str:
        """What saved data is filed under: the same for every way to spell one server."""
        return self._page_url("localhost" if self.is_local else self.host)

    def link(self, route: str, code: str = "") -> str:
        """Returns a link to pass on, which opens the page at `#/ROUTE/CODE`."""
        if route in _CODE_IN_PATH:
            return f"{self}{_LINKS}{route}/{quote(code)}"
        return f"{self}{_LINKS}join#/{code}" if route == "join" else f"{self}/#/{route}/{code}".rstrip("/")

    def __str__(self) -> str:
        return self._page_url(self.host)

    def _page_url(self, host: str) -> str:
        return f"{'https' if self.secure else 'http'}://{self._authority(host)}{self.path}"

    def _authority(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"


def read_address(typed: str) -> Address:
    """Takes `host`, `host:port`, a port alone, or any `http(s)://` or `ws(s)://` link to the server."""
    try:
        return _read(plain(typed).strip("<>\"'"))
    except ValueError:
        shown = re.sub(r"^(\w+:/+)?.*@", r"\1***@", typed, flags=re.DOTALL)  # it may have a password
        raise FairdealError(
            f"{shown[:80]!r} isn't a server's address. Write it like {DEFAULT_SERVER} or https://cards.example.org"
        ) from None


def code_in_link(typed: str) -> tuple[str, str] | None:
    """Returns the kind and the code of an invitation's link, or of any other link that ends in a code."""
    link = re.sub(r"\?[^#]*", "", plain(typed).strip("<>\"'"))  # some chats add a query
    found = re.search(rf"(?:#/|{_LINKS})([\w-]+)#?/([\w-]+)/?$", link)
    return (kind, found[2]) if found and (kind := _KIND_OF_ROUTE.get(found[1].lower())) else None


def _read(text: str) -> Address:
    if re.fullmatch(r":?\d+", text):
        text = f"localhost:{text.lstrip(':')}"
    elif re.fullmatch(r"[0-9a-fA-F]*(:[0-9a-fA-F]*){2,}", text):
        text = f"[{text}]"
    parts = urlsplit(text if "://" in text else f"//{text}")
    host = (parts.hostname or "").encode("idna").decode()
    if not re.fullmatch(r"[\w.:%-]+", host) or parts.port == 0 or parts.username is not None:
        raise ValueError
    if not text.isprintable() or " " in text or (parts.scheme and parts.scheme not in _IS_SECURE):
        raise ValueError
    if parts.scheme:
        secure = _IS_SECURE[parts.scheme]
        usual_port = 443 if secure else 80
    else:
        secure, usual_port = parts.port == 443, DEFAULT_PORT
    path = re.sub(r"/(ws|index\.html)$", "", parts.path.partition(_LINKS)[0].rstrip("/"), flags=re.IGNORECASE)
    return Address(secure, host, parts.port or usual_port, path)
