"""Random codes, what kinds there are, and the secrets that are stored only as hashes."""

import hashlib
import secrets
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from fairdeal_server.clock import MINUTE
from fairdeal_server.text import plain

KEY_LIFETIME = 10 * MINUTE  # for so long, a request that is resent with its key makes nothing new

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, 1, I, L or O to misread


def new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def read_code(typed: str) -> str:
    """Takes `abcd-2345`, and also a whole link that ends in the code, with or without a query."""
    last_parts = (part.partition("?")[0].rstrip("/").rpartition("/")[2] for part in plain(typed).split("#")[::-1])
    return "".join(filter(str.isalnum, next(filter(None, last_parts), "").upper()))


def digest(secret: str) -> str:
    """Hashes a secret that is random, and so needs no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def key_digest(key: str | None) -> str | None:
    return digest(key)[:32] if key else None


class CodeKind(NamedTuple):
    kind: str
    route: str  # the page opens such a code at `#/ROUTE/CODE`
    # The name of what a working code opens, which may be empty, or else None. It must use nothing up.
    name_of: Callable[[Connection, str], str | None]
    name_is_for_players: bool = True  # on a private server, a visitor isn't told the name
