"""Time. The server counts in whole milliseconds since 1970, in UTC, and asks an injected clock for them."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

Clock = Callable[[], int]

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class SetBack(NamedTuple):
    """The server's time was false, and has gone back. What was stored under it has to follow."""

    by_ms: int
    now_ms: int
    days_after_ms: int  # days that begin after this were opened too early
    stamps_after_ms: int  # stored instants after this were read off the false time


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def monotonic_clock() -> int:
    """Returns the milliseconds since an unknown moment.

    Nobody can set this clock, so it shows when the other has been set.
    """
    return time.monotonic_ns() // 1_000_000


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def to_datetime(ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=ms)


@lru_cache(maxsize=256)
def to_iso(ms: int) -> str:
    """Formats an instant as `2026-12-26T01:00:00Z`, with milliseconds if there are any."""
    return to_datetime(ms).isoformat(timespec="milliseconds" if ms % SECOND else "seconds").replace("+00:00", "Z")
