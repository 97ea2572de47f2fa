"""The organisers' one message to all players."""

from sqlalchemy import Connection, delete, insert, select

from fairdeal_protocol import ErrorCode
from fairdeal_protocol.rows import Announcement
from fairdeal_server.clock import to_iso
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import announcement
from fairdeal_server.settings import stored_settings
from fairdeal_server.text import harmless

LONGEST = 200

_PASTED_MARKS = dict.fromkeys(map(ord, "\u061c\u200b\u200e\u200f\ufeff"))


def current(connection: Connection) -> Announcement | None:
    row = connection.execute(select(announcement)).first()
    return Announcement(row.text, to_iso(row.made_ms)) if row else None


def change(connection: Connection, actor: Actor, typed: str) -> None:
    """Sets the announcement, or clears it with an empty text.

    The same text again changes nothing, so it doesn't return to those who dismissed it.
    """
    text = " ".join(typed.translate(_PASTED_MARKS).split())
    if len(text) > LONGEST:
        raise Refusal(ErrorCode.BAD_REQUEST, f"An announcement has at most {LONGEST} characters, not {len(text)}")
    if harmless(text) != text:
        raise Refusal(ErrorCode.BAD_REQUEST, "An announcement can only have characters that print")
    if text == (old.text if (old := current(connection)) else ""):
        return
    connection.execute(delete(announcement))
    if text:
        connection.execute(insert(announcement).values(made_ms=actor.now, text=text))
    record(connection, actor, "announced" if text else "cleared the announcement", text)
    changes.announce(connection, stored_settings.SUBJECT)
