"""When the server's days begin and end."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairdeal_server.clock import HOUR, to_datetime, to_ms

GRACE = HOUR  # from a day's end to its closing
SHORTEST_DAY = 12 * HOUR


class Bounds(NamedTuple):
    date: str
    opens_ms: int
    ends_ms: int


def current_day(last: Bounds | None, zone: ZoneInfo, now: int) -> Bounds:
    """Returns the day that holds `now`, counted on from the last one that was opened.

    Each day takes the next date and opens when the one before ends. So a change of time zone neither repeats nor skips
    a date: it makes one day longer, or one or two shorter.
    """
    if not last:
        today = to_datetime(now).astimezone(zone).date()
        return Bounds(str(today), _midnight(today, zone), _midnight(today + timedelta(days=1), zone))
    while now >= last.ends_ms:
        today = date.fromisoformat(last.date) + timedelta(days=1)
        ends_ms = max(_midnight(today + timedelta(days=1), zone), last.ends_ms + SHORTEST_DAY)
        last = Bounds(str(today), last.ends_ms, ends_ms)
    return last


def _midnight(day: date, zone: ZoneInfo) -> int:
    return to_ms(datetime.combine(day, time(), zone))
