"""Reads cards as people type and paste them: `10h`, `TH`, `10♥`."""

import re
import unicodedata

from fairdeal_rules.cards import Card

_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
_SEPARATORS = re.compile(r"""[\s,;|\[\]()"'“”‘’]+""")
# A terminal's colours, a chat's code fence, and a spreadsheet's first line.
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^\s*```\w*\s*$|^sep=.$")
_CARD = re.compile(r"(10|[2-9ATJQK])([CDHS])")


class BadLayout(ValueError):
    """The message names the line, and says what is wrong with it."""


def plain(line: str) -> str:
    """Returns the line in capitals, with letters for suits, and without the invisible marks of pasted text."""
    line = unicodedata.normalize("NFKC", _WRAPPING.sub("", line)).translate(_SUIT_LETTERS).upper()
    return "".join(letter for letter in line if unicodedata.category(letter) not in ("Cf", "Mn")).strip("\x1a")


def words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def is_cards(word: str) -> bool:
    """Returns whether a word of a `plain` text is nothing but cards and dashes."""
    return not _CARD.sub("", word).strip("-–—.")


def cards_in(text: str, line: int) -> list[Card]:
    """Returns the cards of a `plain` text."""
    cards = []
    for word in words(text):
        if not is_cards(word):
            raise BadLayout(f"Line {line}: {word[:20]!r} isn't a card. Cards look like AS, 10h, TH or 7♦")
        cards += [rank.replace("10", "T") + suit for rank, suit in _CARD.findall(word)]
    return cards
