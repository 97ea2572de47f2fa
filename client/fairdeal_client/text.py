"""Making any text safe and aligned for a terminal."""

import locale
import os
import re
import sys
import unicodedata
from collections.abc import Sequence

from rich.cells import cell_len

from fairdeal_protocol.csv_tables import UNSAFE_CHARACTERS

_ISOLATED_OR_UNSAFE = re.compile(
    f"(?P<isolated>\u2068(?:(?!{UNSAFE_CHARACTERS.pattern}).)*\u2069)|{UNSAFE_CHARACTERS.pattern}"
)
_LOOKALIKES = str.maketrans(
    "♣♦♥♠♢♡·•…—–‘’“”─━│┃╭╮╰╯┌┐└┘▀█▓▒░■□●○▸›◂▼▲←→↑↓⋮✓×▁▂▃▄▅▆▇▉▊▋▌▍▎▏",
    "CDHSdh-*~--''\"\"--||++++++++ ##:.#o*o>><v^<>^v:+x              ",
)


def harmless(text: str) -> str:
    """Returns the text without anything that could move the cursor or send the terminal a command."""
    return _ISOLATED_OR_UNSAFE.sub(lambda found: found["isolated"] or "", text)


def isolated(text: str) -> str:
    """Keeps a name in Hebrew or Arabic from taking the figures beside it along, which would mirror its row."""
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{UNSAFE_CHARACTERS.sub('', text)}\u2069" if is_right_to_left else text


def plain_symbols(text: str) -> str:
    """Suits, lines and arrows in ASCII; letters stay as they are."""
    return text.translate(_LOOKALIKES)


def to_ascii(text: str) -> str:
    """Returns the nearest ASCII text of the same width, so that columns stay in line."""
    if text.isascii():
        return text
    plain = "".join(map(_ascii_letter, plain_symbols(text)))
    width = cell_len(text)
    return plain[:width].ljust(width, "?")


def _ascii_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else "?" * cell_len(letter)


def locale_is_unicode() -> bool:
    if sys.platform == "win32":
        return True
    # Under LANG=C, Python sets LC_CTYPE to C.UTF-8 itself, which says nothing about the terminal.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    named = os.environ.get("LC_ALL") or (not coerced and os.environ.get("LC_CTYPE")) or os.environ.get("LANG", "")
    return "utf" in (named if coerced else named + locale.getencoding()).lower()


def align(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """Lines up columns. `sides` has a `<` or a `>` for each."""
    rows = [[isolated(harmless(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_pad, row, widths, sides)).rstrip() for row in rows]


def _pad(cell: str, width: int, side: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if side == "<" else gap + cell
