"""The organiser's operations on clubs. They never give a club's code, which is its members' to hand out."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_name
from fairdeal_server.db import changes
from fairdeal_server.db.tables import club_members, clubs, players
from fairdeal_server.features.accounts.players import MAY_SIGN_IN
from fairdeal_server.features.clubs import read_keys
from fairdeal_server.features.clubs.groups import CLUBS
from fairdeal_server.features.clubs.handlers import LONGEST_CLUB_NAME

_MEMBERS = (
    select(players.c.name).join_from(club_members, players).where(club_members.c.group_id == clubs.c.id, MAY_SIGN_IN)
)
_LISTED = select(
    clubs.c.id,
    clubs.c.name,
    _MEMBERS.order_by(club_members.c.id).limit(1).scalar_subquery(),
    _MEMBERS.with_only_columns(func.count(players.c.id)).scalar_subquery(),
).order_by(clubs.c.id)


class ListedClub(NamedTuple):
    id: int
    name: str
    owner: str | None  # None if all its members are banned or retired
    members: int


def page(connection: Connection, limit: int | None = None, offset: int = 0) -> tuple[list[ListedClub], int]:
    """Returns a page of clubs, oldest first, and how many there are."""
    found = [ListedClub(*row) for row in connection.execute(_LISTED.limit(limit).offset(offset))]
    return found, connection.execute(select(func.count()).select_from(clubs)).scalar_one()


def find(connection: Connection, club_id: int) -> ListedClub:
    if not (row := connection.execute(_LISTED.where(clubs.c.id == club_id)).first()):
        raise Refusal(ErrorCode.NOT_FOUND, f"There is no club {club_id}. It may have been deleted")
    return ListedClub(*row)


def rename(connection: Connection, actor: Actor, club_id: int, typed_name: str) -> tuple[str, str]:
    """Returns the old name and the new."""
    name, club = read_name(typed_name, LONGEST_CLUB_NAME), find(connection, club_id)
    if name != club.name:
        CLUBS.change(connection, club_id, name=name)
        changes.announce(connection, changes.club_subject(club_id), changes.BOARDS)
        record(connection, actor, "renamed a club", f"from {club.name} to {name}")
    return club.name, name


def delete(connection: Connection, actor: Actor, club_id: int) -> None:
    """Deletes a club with its keys and webhooks.

    Its members keep their results, and its tournaments go on without it.
    """
    club = find(connection, club_id)
    member_ids = connection.scalars(select(club_members.c.player_id).where(club_members.c.group_id == club_id)).all()
    connection.execute(clubs.delete().where(clubs.c.id == club_id))
    changes.announce(connection, changes.club_subject(club_id), changes.BOARDS, read_keys.REVOKED)
    changes.announce(connection, *map(changes.player_subject, member_ids))
    record(connection, actor, "deleted a club", club.name)
