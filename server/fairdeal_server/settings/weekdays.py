"""Reads weekdays as people type them: "sat,sun", "Saturday and Sunday", "Fri-Sun", "weekends"."""

import re
from difflib import get_close_matches

from fairdeal_server.scoring.rest_days import WEEKDAY_NAMES, WEEKDAYS

_RANGE_MARK = re.compile(r"\.?\s*(?:[-–—]|\b(?:to|through)\b)\s*")
_PHRASES = {"weekend": "sat-sun", "weekends": "sat-sun"}
_FILLERS = ("and", "the", "none", "")


def read_weekdays(typed: str) -> tuple[str, ...]:
    """Returns the weekdays in order from Monday. Raises `ValueError`, with the likeliest fix."""
    found = set()
    for word in re.split(r"[\s,;/&+.]+", _RANGE_MARK.sub("-", typed.casefold())):
        if word not in _FILLERS:
            start, is_range, end = _PHRASES.get(word, word).partition("-")
            first = _number(start)
            length = (_number(end) - first) % 7 + 1 if is_range else 1
            found |= {(first + later) % 7 for later in range(length)}
    return tuple(WEEKDAYS[number] for number in sorted(found))


def _number(word: str) -> int:
    matches = [number for number, name in enumerate(WEEKDAY_NAMES) if f"{name.lower()}s".startswith(word)]
    if len(matches) == 1:
        return matches[0]
    near = get_close_matches(word.title(), WEEKDAY_NAMES, 1, 0.5)
    raise ValueError(f"did you mean {near[0]!r}?" if near else "it takes names of weekdays, such as sat,sun")
