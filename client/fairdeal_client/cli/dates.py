"""Dates, read as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from fairdeal_client.errors import FairdealError
from fairdeal_client.typed import folded

_DAYS_AGO = {"today": 0, "yesterday": 1}
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%a %d %b %Y", "%A %d %B %Y")


def read_date(typed: str, today: str) -> str:
    """Gives `YYYY-MM-DD`. `today` is the server's, as the client's own clock decides nothing."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", folded(typed))
    text = " ".join(re.findall(r"[^\s,./-]+", text))
    if text in _DAYS_AGO:
        return (date.fromisoformat(today) - timedelta(_DAYS_AGO[text])).isoformat()
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    readings = _readings(text, ("%Y %m %d", "%d %m %Y", "%m %d %Y", *_NAMED_MONTHS))
    if len(readings) > 1:
        raise FairdealError(f"{typed!r} could be {' or '.join(sorted(readings))}. Write the one that you mean")
    if not readings:
        raise FairdealError(f"{typed[:40]!r} isn't a date. Write it like {today}, or say today or yesterday")
    return readings.pop()


def _readings(text: str, layouts: tuple[str, ...]) -> set[str]:
    found = set()
    for layout in layouts:
        with suppress(ValueError):
            found.add(datetime.strptime(text, layout).date().isoformat())  # noqa: DTZ007
    return found
