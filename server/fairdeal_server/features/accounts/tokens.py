"""The tokens that keep devices signed in. Tokens and cookies arrive here already hashed.

A device gets another token when it signs in by its cookie, or sends its registration again. All of its tokens have the
same `device`, and end together. Where that is null, the token's own hash names the device.

Over plain HTTP a browser also sends a cookie to other programs on the same host. So a token that was got through such a
cookie is marked `no_console`, and passes that mark on to every token, code and password that is made with it.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from fairdeal_server.core.visitor import SentCookie
from fairdeal_server.db import changes
from fairdeal_server.db.tables import link_codes, tokens
from fairdeal_server.features.accounts import players

_TOKENS = select(tokens.c.player_id, players.DEVICE, tokens.c.cookie_hash, tokens.c.no_console)
_ADD = insert(tokens)


class Token(NamedTuple):
    player_id: int
    device: str
    cookie_hash: str | None
    no_console: bool | None


def by_hash(connection: Connection, token_hash: str) -> Token | None:
    row = connection.execute(_TOKENS.where(tokens.c.hash == token_hash)).first()
    return Token(*row) if row else None


def by_cookie(connection: Connection, cookie: SentCookie) -> Token | None:
    """Returns the token that the cookie was set for."""
    if cookie.holds_token:
        return by_hash(connection, cookie.hash)
    row = connection.execute(_TOKENS.where(tokens.c.cookie_hash == cookie.hash)).first()
    return Token(*row) if row else None


def add(
    connection: Connection,
    player_id: int,
    token_hash: str,
    now: int,
    *,
    device: str | None = None,
    no_console: bool = False,
) -> None:
    token = {"hash": token_hash, "player_id": player_id, "issued_ms": now, "device": device, "no_console": no_console}
    connection.execute(_ADD, token)


def set_cookie(connection: Connection, token_hash: str, cookie_hash: str) -> None:
    connection.execute(update(tokens).where(tokens.c.hash == token_hash).values(cookie_hash=cookie_hash))


def allow_console(connection: Connection, token_hash: str) -> None:
    connection.execute(update(tokens).where(tokens.c.hash == token_hash).values(no_console=False))


def revoke_device(connection: Connection, token_hash: str) -> None:
    """Ends this token, the others of its device, and their cookies."""
    if token := by_hash(connection, token_hash):
        of_player = delete(tokens).where(tokens.c.player_id == token.player_id)
        connection.execute(of_player.where(players.DEVICE.in_([token.device])))
        changes.announce(connection, changes.player_subject(token.player_id))


def revoke_all(connection: Connection, player_id: int, kept_token_hash: str = "") -> None:
    """Ends every way in but the password and the one token."""
    connection.execute(delete(tokens).where(tokens.c.player_id == player_id, tokens.c.hash != kept_token_hash))
    connection.execute(delete(link_codes).where(link_codes.c.player_id == player_id))
    players.change(connection, player_id, key_hash=None)
