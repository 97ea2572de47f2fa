"""The settings that organisers have chosen, and those that the server's flags, variables or file fix.

A node stores what fixes its settings as it starts, so that commands and other nodes go by the same values.
"""

import logging
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import structs
from sqlalchemy import Connection, delete, insert, select

from fairdeal_protocol import ErrorCode
from fairdeal_server.config import ConfigError, as_typed, read_stored
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import stored_settings
from fairdeal_server.settings import CHANGEABLE, Settings

log = logging.getLogger(__name__)

SUBJECT = "settings"  # also announced for the announcement

_CHOSEN = ""  # in place of what fixes it
_TITLES = {
    "name": "the server's name",
    "public_url": "the public address",
    "time_zone": "the time zone",
    "level": "the level",
    "rest_days": "the rest days",
    "registration": "registration",
    "public_boards": "whether boards are public",
}


def in_force(connection: Connection, given: Settings) -> Settings:
    """`given` is from this process's own flags, variables and file, which beat all that is stored."""
    values, fixed_by = {}, {}
    for row in sorted(connection.execute(select(stored_settings)), key=lambda row: row.fixed_by != _CHOSEN):
        if row.key not in CHANGEABLE or row.key in given.fixed_by:
            continue
        try:
            values[row.key] = read_stored(row.key, msgspec.json.decode(row.value))
        except (ConfigError, msgspec.DecodeError) as error:  # such as a zone that this machine doesn't know
            log.warning("a stored setting is ignored", extra={"setting": row.key, "why": str(error)})
        if row.fixed_by != _CHOSEN:
            fixed_by[row.key] = row.fixed_by
    return structs.replace(given, **values, fixed_by=fixed_by | given.fixed_by)


def note_fixed(connection: Connection, given: Settings) -> None:
    """What an organiser chose stays, and applies again once nothing fixes it."""
    is_fixed = stored_settings.c.fixed_by != _CHOSEN
    rows = {(key, source, _encoded(getattr(given, key))) for key, source in given.fixed_by.items()}
    if rows != set(map(tuple, connection.execute(select(stored_settings).where(is_fixed)))):
        connection.execute(delete(stored_settings).where(is_fixed))
        for row in rows:
            connection.execute(insert(stored_settings).values(row))
        changes.announce(connection, SUBJECT)


def change(connection: Connection, actor: Actor, given: Settings, values: Mapping[str, Any]) -> None:
    """The values are from `config.read_changes`."""
    settings = in_force(connection, given)
    for key in values:
        if source := settings.fixed_by.get(key):
            message = f"{key} is fixed by {source}. Take it out there and restart the server, and it can be changed"
            raise Refusal(ErrorCode.FORBIDDEN, message, field=key)
    for key, value in values.items():
        if (old := getattr(settings, key)) != value:
            connection.execute(delete(stored_settings).where(stored_settings.c.key == key))
            connection.execute(insert(stored_settings).values(key=key, fixed_by=_CHOSEN, value=_encoded(value)))
            record(connection, actor, f"changed {_TITLES[key]}", f"from {_quoted(old)} to {_quoted(value)}")
            changes.announce(connection, SUBJECT)


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _quoted(value: object) -> str:
    return f'"{text}"' if (text := as_typed(value)) else "none"
