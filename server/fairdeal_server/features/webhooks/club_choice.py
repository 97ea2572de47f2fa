"""Which club a webhook is for. Anyone can found a club, and two may have the same name."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.codes import read_code
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import name_key
from fairdeal_server.db.tables import club_members, clubs

MOST_OFFERED = 500


class Club(NamedTuple):
    id: int
    name: str
    members: int


def offered(connection: Connection) -> list[Club]:
    """The largest first."""
    size = func.count(club_members.c.id)
    query = select(clubs.c.id, clubs.c.name, size).join(club_members).group_by(clubs.c.id, clubs.c.name)
    return [Club(*row) for row in connection.execute(query.order_by(size.desc(), clubs.c.id).limit(MOST_OFFERED))]


def find(connection: Connection, typed: str) -> int:
    """By its code or its name. A refusal doesn't quote what was typed, which may be an address in the wrong place."""
    if by_code := connection.scalar(select(clubs.c.id).where(clubs.c.code == read_code(typed))):
        return int(by_code)
    key = name_key(typed)
    named = [club.id for club in connection.execute(select(clubs.c.id, clubs.c.name)) if name_key(club.name) == key]
    if not named:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no club with that name or code")
    if len(named) > 1:
        raise Refusal(ErrorCode.BAD_REQUEST, "Several clubs have that name. Give the code that its members see instead")
    return int(named[0])
