"""Text as people type and paste it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

_NUMBERED_MONTHS = ("%Y %m %d", "%d %m %Y", "%m %d %Y")
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%a %d %b %Y", "%A %d %B %Y")


def plain(typed: str) -> str:
    """Returns the text with ordinary letters for full-width ones, and without the invisible marks that come with pasted
    text.
    """
    return "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf").strip()


def folded(typed: str) -> str:
    """Returns a form that is equal for all the ways to type one name, code or choice."""
    return " ".join(plain(typed).casefold().split())


def written_dates(typed: str) -> set[date]:
    """Returns every date that the text could be: none, one, or two for such as 3/4/2027."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", folded(typed))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", " ".join(re.findall(r"[^\s,./-]+", text)))
    found = set()
    for layout in (*_NUMBERED_MONTHS, *_NAMED_MONTHS):
        with suppress(ValueError):
            found.add(datetime.strptime(text, layout).date())  # noqa: DTZ007
    return found
