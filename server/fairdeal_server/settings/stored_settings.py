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
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes
from fairdeal_server.db.tables import stored_settings
from fairdeal_server.settings import CHANGEABLE, PRIVACY, Settings
from fairdeal_server.settings.config import ConfigError, as_typed, read_stored

log = logging.getLogger(__name__)

SUBJECT = "settings"  # also announced for the announcement

_CHOSEN = ""  # in place of what fixes it
_ON_NETWORK = ("on_network", "the server's host and proxies", "true")  # a row that tells commands what a node knows
_TITLES = {
    "name": "the server's name",
    "public_url": "the public address",
    "time_zone": "the time zone",
    "variants": "the daily games",
    "level": "the level",
    "rest_days": "the rest days",
    "divisions": "whether there are divisions",
    "registration": "registration",
    "public_boards": "whether boards are public",
}


def in_force(connection: Connection, given: Settings) -> Settings:
    """Lays what is stored over `given`, which is from this process's flags, variables and file. Those beat it all."""
    values, fixed_by = {}, {}
    rows = sorted(connection.execute(select(stored_settings)), key=lambda row: row.fixed_by != _CHOSEN)
    for row in rows:
        if row.key not in CHANGEABLE or row.key in given.fixed_by:
            continue
        try:
            values[row.key] = read_stored(row.key, msgspec.json.decode(row.value))
        except (ConfigError, msgspec.DecodeError) as error:  # such as a zone that this machine doesn't know
            log.warning("a stored setting is ignored", extra={"setting": row.key, "why": str(error)})
        if row.fixed_by != _CHOSEN:
            fixed_by[row.key] = row.fixed_by
    undecided = tuple(key for key in given.undecided if key not in values)
    settings = structs.replace(given, **values, fixed_by=fixed_by | given.fixed_by, undecided=undecided)
    if settings.is_local_only and _ON_NETWORK not in map(tuple, rows):
        return settings
    return settings.on_network()


def note_fixed(connection: Connection, given: Settings) -> None:
    """Stores what fixes a starting node's settings. What an organiser chose applies again once nothing fixes it.

    Privacy is the exception: leaving a flag out must not open the server, so the stricter of the two values stays.
    """
    is_fixed = stored_settings.c.fixed_by != _CHOSEN
    rows = {(key, source, _encoded(getattr(given, key))) for key, source in given.fixed_by.items()}
    if not given.is_local_only:
        rows.add(_ON_NETWORK)
    earlier = connection.execute(select(stored_settings).where(is_fixed)).all()
    if rows == set(map(tuple, earlier)):
        return
    connection.execute(delete(stored_settings).where(is_fixed))
    for row in rows:
        connection.execute(insert(stored_settings).values(row))
    for key, _, value in earlier:
        if key in PRIVACY and key not in given.fixed_by:
            tighten(connection, {key: msgspec.json.decode(value)})
    changes.announce(connection, SUBJECT)


def keep_fixed(connection: Connection) -> None:
    """Stores the values that the last node's flags, variables or file fixed, as the organiser's own choices."""
    for key, fixed_by, value in connection.execute(select(stored_settings)).all():
        if fixed_by != _CHOSEN and key in CHANGEABLE:
            _choose(connection, key, msgspec.json.decode(value))


def privacy(connection: Connection) -> dict[str, Any]:
    """Returns the strictest value that is stored for each setting of `PRIVACY`, whether it was fixed or chosen."""
    strictest: dict[str, Any] = {}
    for key, _, encoded in connection.execute(select(stored_settings).where(stored_settings.c.key.in_(PRIVACY))):
        value = msgspec.json.decode(encoded)
        strictest[key] = max(value, strictest.get(key, value), key=PRIVACY[key].index)
    return strictest


def tighten(connection: Connection, values: Mapping[str, Any]) -> None:
    """Stores each of these values of `PRIVACY` as the organiser's choice, if it is stricter than that."""
    for key, value in values.items():
        stored = connection.scalar(select(stored_settings.c.value).filter_by(key=key, fixed_by=_CHOSEN))
        chosen = msgspec.json.decode(stored) if stored else PRIVACY[key][0]
        if PRIVACY[key].index(value) > PRIVACY[key].index(chosen):
            _choose(connection, key, value)


def change(connection: Connection, actor: Actor, given: Settings, values: Mapping[str, Any]) -> None:
    """Stores an organiser's choices, as `config.read_changes` returns them."""
    settings = in_force(connection, given)
    for key in values:
        if source := settings.fixed_by.get(key):
            message = f"{key} is fixed by {source}. Take it out there and restart the server, and it can be changed"
            raise Refusal(ErrorCode.FORBIDDEN, message, field=key)
    for key, value in values.items():
        if (old := getattr(settings, key)) != value:
            _choose(connection, key, value)
            record(connection, actor, f"changed {_TITLES[key]}", f"from {_quoted(old)} to {_quoted(value)}")
        elif key in settings.undecided:
            _choose(connection, key, value)
            record(connection, actor, f"chose {_TITLES[key]}", _quoted(value))


def _choose(connection: Connection, key: str, value: object) -> None:
    connection.execute(delete(stored_settings).filter_by(key=key, fixed_by=_CHOSEN))
    connection.execute(insert(stored_settings).values(key=key, fixed_by=_CHOSEN, value=_encoded(value)))
    changes.announce(connection, SUBJECT)


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _quoted(value: object) -> str:
    return f'"{text}"' if (text := as_typed(value)) else "none"
