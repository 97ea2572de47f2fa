"""The codes that let new players into a private server."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import DAY, SetBack
from fairdeal_server.core.codes import new_code, read_code
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import invitations, players
from fairdeal_server.text import counted

CODE_LENGTH = 12
LONGEST_NOTE = 200
MOST_USES = 10**6
MOST_DAYS = 3650
ROUTE = "invite"  # of the page
USED = "invitations-used"  # the subject


class Invitation(NamedTuple):
    code: str
    note: str
    uses_left: int
    created_ms: int
    expires_ms: int | None


_INVITATIONS = select(*(invitations.c[field] for field in Invitation._fields))


def create(connection: Connection, actor: Actor, uses: int, days: int | None, note: str) -> Invitation:
    note, now = " ".join(note.replace("\0", " ").split()), actor.now
    if not 1 <= uses <= MOST_USES:
        raise Refusal(ErrorCode.BAD_REQUEST, f"An invitation lets in 1 to {MOST_USES:,} players")
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise Refusal(ErrorCode.BAD_REQUEST, f"An invitation lasts 1 to {MOST_DAYS:,} days, or for ever")
    if len(note) > LONGEST_NOTE:
        raise Refusal(ErrorCode.BAD_REQUEST, f"A note has at most {LONGEST_NOTE} characters")
    invitation = Invitation(
        code=new_code(CODE_LENGTH),
        note=note,
        uses_left=uses,
        created_ms=now,
        expires_ms=now + days * DAY if days else None,
    )
    connection.execute(insert(invitations).values(invitation._asdict()))
    # The note stays out of the log, as it often names a person.
    lasts = f"for {counted(days, 'day')}" if days else "with no end"
    record(connection, actor, "made an invitation", f"{counted(uses, 'player')}, {lasts}")
    return invitation


def usable(connection: Connection, now: int) -> list[Invitation]:
    """Returns the invitations that still work, oldest first."""
    query = _INVITATIONS.where(_is_usable(now)).order_by(invitations.c.created_ms, invitations.c.code)
    return [Invitation(**row._asdict()) for row in connection.execute(query)]


def is_usable(connection: Connection, code: str, now: int) -> bool:
    return bool(connection.scalar(select(invitations.c.code).where(invitations.c.code == code, _is_usable(now))))


def joined_by(connection: Connection, player_id: int, now: int) -> Invitation | None:
    """Returns the invitation that let this player in, if it could let them in again."""
    code = select(players.c.invitation).where(players.c.id == player_id).scalar_subquery()
    row = connection.execute(_INVITATIONS.where(invitations.c.code == code, _is_usable(now))).first()
    return Invitation(*row) if row else None


def name_in_log(code: str) -> str:
    """Names an invitation well enough to find it in the list, and too little to use it."""
    return f"the invitation that begins with {code[:4]}"


def use(connection: Connection, code: str, now: int) -> bool:
    changes.announce(connection, USED)
    valid = update(invitations).where(invitations.c.code == code, _is_usable(now))
    return connection.execute(valid.values(uses_left=invitations.c.uses_left - 1)).rowcount == 1


def revoke(connection: Connection, actor: Actor, typed_code: str) -> None:
    if not connection.execute(delete(invitations).where(invitations.c.code == read_code(typed_code))).rowcount:
        raise Refusal(ErrorCode.NOT_FOUND, "No invitation has that code. `fairdeal-server invitations list` shows them")
    record(connection, actor, "revoked an invitation")


def set_times_back(connection: Connection, set_back: SetBack) -> None:
    times = {name: invitations.c[name] - set_back.by_ms for name in ("created_ms", "expires_ms")}
    connection.execute(update(invitations).where(invitations.c.created_ms > set_back.now_ms).values(times))


def _is_usable(now: int) -> ColumnElement[bool]:
    return (invitations.c.uses_left > 0) & or_(invitations.c.expires_ms.is_(None), invitations.c.expires_ms > now)
