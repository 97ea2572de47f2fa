"""Clubs and race rooms: players gathered by a code, with the longest-standing member in charge."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, Table, delete, exists, insert, select, update

from fairdeal_server.db import changes
from fairdeal_server.db.tables import club_members, clubs, players, tournaments
from fairdeal_server.features.accounts.players import MAY_SIGN_IN


class Member(NamedTuple):
    id: int
    name: str
    bot: bool


class Group(NamedTuple):
    id: int
    code: str
    row: RowMapping
    members: list[Member]  # the one in charge comes first

    def has(self, player_id: int) -> bool:
        return any(member.id == player_id for member in self.members)


class Groups:
    """A group with no members is never found."""

    def __init__(self, table: Table, members: Table) -> None:
        self._table = table
        self._members = members

    def by_id(self, connection: Connection, group_id: int) -> Group | None:
        return next(iter(self._load(connection, [group_id])), None)

    def by_code(self, connection: Connection, code: str) -> Group | None:
        group_id = connection.scalar(select(self._table.c.id).where(self._table.c.code == code))
        return self.by_id(connection, group_id) if group_id else None

    def of_player(self, connection: Connection, player_id: int) -> list[Group]:
        return self._load(connection, self.ids_of_player(connection, player_id))

    def ids_of_player(self, connection: Connection, player_id: int) -> Sequence[int]:
        return connection.scalars(select(self._members.c.group_id).where(self._members.c.player_id == player_id)).all()

    def is_taken(self, connection: Connection, code: str) -> bool:
        return bool(connection.scalar(select(exists().where(self._table.c.code == code))))

    def create(self, connection: Connection, player_id: int, **values: object) -> int:
        group_id: int = connection.execute(insert(self._table).values(values).returning(self._table.c.id)).scalar_one()
        self.join(connection, group_id, player_id)
        return group_id

    def change(self, connection: Connection, group_id: int, **values: object) -> None:
        connection.execute(update(self._table).where(self._table.c.id == group_id).values(values))

    def join(self, connection: Connection, group_id: int, player_id: int) -> None:
        connection.execute(insert(self._members).values(group_id=group_id, player_id=player_id))

    def leave(self, connection: Connection, group_id: int, player_id: int) -> None:
        members = self._members
        connection.execute(delete(members).where(members.c.group_id == group_id, members.c.player_id == player_id))

    def _load(self, connection: Connection, ids: Sequence[int]) -> list[Group]:
        rows = connection.execute(select(self._table).where(self._table.c.id.in_(ids)).order_by(self._table.c.id))
        found = {row["id"]: Group(row["id"], row["code"], row, []) for row in rows.mappings()}
        members = select(self._members.c.group_id, players.c.id, players.c.name, players.c.bot).join(players)
        # A banned or retired player can't act, so must not be the one in charge.
        members = members.where(self._members.c.group_id.in_(ids), MAY_SIGN_IN).order_by(self._members.c.id)
        for group_id, *member in connection.execute(members).all():
            found[group_id].members.append(Member(*member))
        return [group for group in found.values() if group.members]


CLUBS = Groups(clubs, club_members)


def delete_empty_clubs(connection: Connection) -> None:
    """Deletes the clubs that have no members.

    One stays, unseen, until its tournaments are over, as they would otherwise open to anyone with their code.
    """
    has_members = exists().where(club_members.c.group_id == clubs.c.id)
    has_tournaments = exists().where(tournaments.c.club_id == clubs.c.id, tournaments.c.state != "finished")
    if connection.execute(delete(clubs).where(~has_members, ~has_tournaments)).rowcount:
        changes.announce(connection, changes.CLUBS)


def club_name(connection: Connection, code: str) -> str | None:
    club = CLUBS.by_code(connection, code)
    return club.row["name"] if club else None
