"""Reads a time zone as people type it: `Europe/Oslo`, `new york`, `GMT+2`."""

import re
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from fairdeal_server.text import plain

_LONGEST = 60
_OFFSET = re.compile(r"\(?(?:gmt|utc)? ?(?P<sign>[-+−–]) ?(?P<hours>[0-9]{1,2})(?:[:.]?(?P<minutes>[0-9]{1,2}))?\)?")
_NAME_A_CITY = "name a city in that time zone, such as Europe/Oslo or Asia/Kolkata"

_zones = cache(available_timezones)  # it reads hundreds of files


def read_zone(typed: str) -> str:
    """Returns the zone's name, for `ZoneInfo`. Raises `ValueError`, with what to type instead.

    A name that this returns reads as itself, so a stored one keeps its meaning.
    """
    if len(typed) > _LONGEST:
        raise ValueError(_NAME_A_CITY)
    wanted = plain(typed).casefold()
    if offset := _OFFSET.fullmatch(wanted):
        return _zone_at(offset)
    # A city alone will do. The shortest match is the whole name, if that is what was typed.
    ending = "/" + wanted.replace(" ", "_")
    if matches := [zone for zone in _zones() if f"/{zone.casefold()}".endswith(ending)]:
        return min(matches, key=lambda zone: (len(zone), zone))
    raise ValueError(_suggestion(wanted))


def _zone_at(offset: re.Match[str]) -> str:
    """Returns the zone that always has this offset. The names of those have the opposite sign: UTC+2 is Etc/GMT-2."""
    hours_ahead = int(offset["hours"]) if offset["sign"] == "+" else -int(offset["hours"])
    zone = f"Etc/GMT{-hours_ahead:+}" if hours_ahead else "UTC"
    if int(offset["minutes"] or 0) or zone not in _zones():
        raise ValueError(_NAME_A_CITY)
    return zone


def _suggestion(wanted: str) -> str:
    named = sorted(zone for zone in _zones() if not zone.startswith("Etc/"))  # their signs would mislead
    by_spelling = {spelling.casefold(): zone for zone in named for spelling in (zone, zone.rpartition("/")[2])}
    nearest = get_close_matches(wanted, by_spelling, n=1, cutoff=0.7)
    return f"did you mean {by_spelling[nearest[0]]!r}?" if nearest else _NAME_A_CITY
