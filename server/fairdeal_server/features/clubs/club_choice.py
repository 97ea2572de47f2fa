"""Which club an organiser means. Anyone can found a club, and two may have the same name."""

from sqlalchemy import Connection, select

from fairdeal_protocol import ErrorCode, console_replies
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import is_same_name, name_key
from fairdeal_server.db.tables import clubs
from fairdeal_server.features.clubs import moderation

MOST_OFFERED = 1000


def offered(connection: Connection) -> list[console_replies.ClubRow]:
    """Returns the clubs that the console's forms offer."""
    return [console_replies.ClubRow(*club) for club in moderation.page(connection, MOST_OFFERED)[0]]


def find(connection: Connection, typed: str) -> int:
    """Returns the id of the club with this number or name.

    A refusal doesn't quote what was typed, which may be a misplaced address.
    """
    key, every = name_key(typed), connection.execute(select(clubs.c.id, clubs.c.name)).all()
    numbered = [club_id for club_id, _ in every if key in (str(club_id), f"#{club_id}")]
    named = [club_id for club_id, name in every if is_same_name(name, typed)]
    found: set[int] = {*numbered} if numbered and key.startswith("#") else {*numbered, *named}
    if not found:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no club of that name. `fairdeal-server clubs list` shows them")
    if len(found) > 1:
        choices = " or ".join(f"'#{club_id}'" for club_id in sorted(found))
        message = f"Several clubs answer to that. Give {choices}, by their numbers in `fairdeal-server clubs list`"
        raise Refusal(ErrorCode.BAD_REQUEST, message)
    return found.pop()
