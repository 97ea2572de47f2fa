"""The codes that let new players into a private server. `players.use_invitation` spends them."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select

from fairdeal_server.db.tables import invitations


class Invitation(NamedTuple):
    code: str
    note: str
    uses_left: int
    created_ms: int
    expires_ms: int | None


def add(connection: Connection, invitation: Invitation) -> None:
    connection.execute(insert(invitations).values(invitation._asdict()))


def usable(connection: Connection, now: int) -> list[Invitation]:
    """Oldest first."""
    is_current = or_(invitations.c.expires_ms.is_(None), invitations.c.expires_ms > now)
    query = select(invitations).where(invitations.c.uses_left > 0, is_current)
    rows = connection.execute(query.order_by(invitations.c.created_ms, invitations.c.code))
    return [Invitation(**row._asdict()) for row in rows]


def revoke(connection: Connection, code: str) -> bool:
    return connection.execute(delete(invitations).where(invitations.c.code == code)).rowcount == 1
