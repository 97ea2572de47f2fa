"""Text as people type and paste it. Unicode's tables come from a library, so every Python reads it alike."""

import re

import unicodedata2

_JOINERS = "\u200c\u200d"  # Persian, the Indic scripts and emoji need these two, although they print nothing
_TAGS = range(0xE0020, 0xE0080)  # they spell the flags of England, Scotland and Wales
_URL_PASSWORD = re.compile(r"(:/+[^:/\s]{0,200}:)(?:(?!\. ).){0,2000}@")
_NAMED_PASSWORD = re.compile(r"(password ?= ?)('[^']*'|[^\s&]+)", re.IGNORECASE)


def plain(typed: str) -> str:
    """Cleans a typed code, choice or number: full-width letters become ordinary ones, and invisible marks go."""
    if typed.isascii():
        return typed.strip()
    # A letter at a time, as normalising a whole text takes time by the square of a run of accents.
    letters = (unicodedata2.normalize("NFKC", letter) for letter in typed if unicodedata2.category(letter) != "Cf")
    return "".join(letters).strip()


def plain_choice(typed: str) -> str:
    return plain(typed).casefold()


def harmless(text: str) -> str:
    """Returns text that can neither forge a line nor drive a terminal."""
    return text if text.isprintable() else "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in text)


def counted(number: int, noun: str) -> str:
    """Returns `1 game`, or `1,200 games`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def without_passwords(message: str) -> str:
    """Hides the passwords in a message that quotes what was typed, which may be a database's URL in the wrong place."""
    return _NAMED_PASSWORD.sub(r"\1***", _URL_PASSWORD.sub(r"\1***@", message))


def _is_harmless(letter: str) -> bool:
    return unicodedata2.category(letter)[0] not in "CZ" or letter in f" {_JOINERS}" or ord(letter) in _TAGS
