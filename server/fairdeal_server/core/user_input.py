"""Names, dates and variants, taken as people type them."""

import re
import unicodedata
from datetime import date

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.rules.variant import Variant
from fairdeal_server.rules.variants import UnknownVariant, find_variant

LONGEST_NAME = 24
LARGEST_PAGE = 200
_LONGEST_TYPED = 256  # normalising takes time by the square of a run of accents

# Persian, the Indic scripts and emoji need these two, although they print nothing.
_JOINERS = "\u200c\u200d"
# What takes no ink can't tell two names apart: joiners, fillers, blanks and variation selectors.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_DATE = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")


def read_name(typed: str, longest: int = LONGEST_NAME) -> str:
    if len(typed) > _LONGEST_TYPED:
        raise Refusal(ErrorCode.BAD_REQUEST, f"A name has 1 to {longest} characters")
    spaced = "".join(" " if unicodedata.category(letter) == "Zs" else letter for letter in typed.strip())
    name = unicodedata.normalize("NFC", re.sub(" +", " ", spaced))
    if not 1 <= len(name) <= longest:
        raise Refusal(ErrorCode.BAD_REQUEST, f"A name has 1 to {longest} characters")
    printable = all(letter.isprintable() or letter in _JOINERS for letter in name)
    if not printable or all(unicodedata.category(letter)[0] in "MZ" for letter in name_key(name)):
        raise Refusal(ErrorCode.BAD_REQUEST, "A name can only have characters that print")
    return name


def name_key(typed: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or what can't be seen."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", typed[:_LONGEST_TYPED]))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFD", visible).casefold())
    # PostgreSQL can't even look for a NUL. No name has a control character, so any other finds nothing just as well.
    return " ".join(folded.split()).replace("\0", "\1")


def read_variant(typed: str) -> Variant:
    try:
        return find_variant(typed)
    except UnknownVariant as error:
        raise Refusal(ErrorCode.BAD_REQUEST, str(error)) from None


def read_date(typed: str) -> str:
    try:
        if match := _DATE.fullmatch(typed.strip()):
            return date(*map(int, match.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal(ErrorCode.BAD_REQUEST, f"{typed[:40]!r} isn't a date. Dates look like 2026-12-25")


def page_size(limit: int) -> int:
    return min(limit, LARGEST_PAGE)
