"""Accounts, and the one-time codes that sign them in. Tokens, codes and keys arrive here already hashed."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from fairdeal_server.clock import DAY, SetBack
from fairdeal_server.core.user_input import straight_key
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.tables import link_codes, players, tokens

SIGN_IN_ROUTE = "sign-in"  # of the page, for a link with a code
GONE = "Someone whose account is gone"  # in place of a deleted player's name, in a result that stays

MAY_SIGN_IN = ~players.c.banned & players.c.retired.is_(None)
DEVICE = func.coalesce(tokens.c.device, tokens.c.hash)  # see tokens.py
_PLAYERS = select(*(players.c[field] for field in Player._fields))
_BY_ID = _PLAYERS.where(players.c.id == bindparam("id"))
_BY_NAME = _PLAYERS.where(players.c.name_key == bindparam("key"))
_SPELT_ALIKE = _PLAYERS.where(or_(players.c.name_key == bindparam("key"), players.c.straight_key == bindparam("key")))
_BY_TOKEN = _PLAYERS.join(tokens).where(tokens.c.hash == bindparam("hash"))
_ADD = insert(players).returning(players.c.id)


class UsedCode(NamedTuple):
    player: Player
    no_console: bool  # see tokens.py


def by_id(connection: Connection, player_id: int) -> Player | None:
    row = connection.execute(_BY_ID, {"id": player_id}).first()
    return Player(*row) if row else None


def by_name(connection: Connection, name_key: str) -> Player | None:
    """Finds a player by name, with any kind of quotes and dashes.

    Older accounts may differ in only those, so the exact name comes first.
    """
    row = connection.execute(_BY_NAME, {"key": name_key}).first()
    if not row:
        row = connection.execute(_SPELT_ALIKE.order_by(players.c.id), {"key": straight_key(name_key)}).first()
    return Player(*row) if row else None


def by_token(connection: Connection, token_hash: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"hash": token_hash}).first()
    return Player(*row) if row else None


def add(connection: Connection, player: Player, name_key: str, invitation: str | None = None) -> Player:
    """Stores a new player, and returns them with their id."""
    values = player._asdict() | key_columns(name_key) | {"invitation": invitation}
    del values["id"]
    player_id = connection.execute(_ADD, values).scalar_one()
    # If the database has lost an account that had this id, whoever is still signed in as that must be signed out.
    changes.announce(connection, changes.player_subject(player_id), changes.PLAYERS)
    return player._replace(id=player_id)


def key_columns(name_key: str) -> dict[str, str | None]:
    """Returns what is stored beside a name, for `by_name` to find it by."""
    straight = straight_key(name_key)
    return {"name_key": name_key, "straight_key": None if straight == name_key else straight}


def change(connection: Connection, /, player_id: int, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(values))
    changes.announce(connection, changes.player_subject(player_id), changes.PLAYERS)


def set_link_code(
    connection: Connection, player_id: int, code_hash: str, expires_ms: int, *, no_console: bool = False
) -> None:
    connection.execute(delete(link_codes).where(link_codes.c.player_id == player_id))
    connection.execute(
        insert(link_codes).values(hash=code_hash, player_id=player_id, expires_ms=expires_ms, no_console=no_console)
    )


def by_link_code(connection: Connection, code_hash: str, now: int) -> Player | None:
    valid = select(link_codes.c.player_id).where(link_codes.c.hash == code_hash, link_codes.c.expires_ms > now)
    return by_id(connection, player_id) if (player_id := connection.scalar(valid)) else None


def use_link_code(connection: Connection, code_hash: str, now: int) -> UsedCode | None:
    valid = delete(link_codes).where(link_codes.c.hash == code_hash, link_codes.c.expires_ms > now)
    code = connection.execute(valid.returning(link_codes.c.player_id, link_codes.c.no_console)).first()
    if code and (player := by_id(connection, code.player_id)):
        return UsedCode(player, no_console=bool(code.no_console))
    return None


def remind_once(connection: Connection, player_id: int) -> bool:
    """Returns true the first time that it is asked of an account which would be lost with its one device."""
    devices = select(func.count(DEVICE.distinct())).where(tokens.c.player_id == player_id).scalar_subquery()
    due = (players.c.id == player_id, players.c.reminded.is_(None), players.c.password_hash.is_(None), devices == 1)
    return connection.execute(update(players).where(*due).values(reminded=True)).rowcount == 1


def set_times_back(connection: Connection, set_back: SetBack) -> None:
    """Corrects the stored times after a false clock. Its codes go, or they would last for as long as it was ahead."""
    connection.execute(delete(link_codes).where(link_codes.c.expires_ms > set_back.now_ms + DAY))
    connection.execute(update(players).where(players.c.joined_ms > set_back.now_ms).values(joined_ms=set_back.now_ms))
