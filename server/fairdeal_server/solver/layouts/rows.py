"""Reads each line of a layout file: which part of the table it is, and its cards."""

import re
from typing import NamedTuple

from fairdeal_rules.cards import RANKS, SUITS, Card, card_of
from fairdeal_server.solver.layouts.typed_cards import BadLayout, cards_in, is_cards, plain, words

_PARTS = {
    "FOUNDATIONS": "foundations",
    "FOUNDATION": "foundations",
    "FOUNDS": "foundations",
    "STOCK": "stock",
    "TALON": "stock",
    "WASTE": "waste",
    "FREECELLS": "freecells",
    "CELLS": "freecells",
    "FC": "freecells",
}
_HEADING = re.compile(rf"\W*({'|'.join(_PARTS)})\b\s*:?")
_PILE_LABEL = re.compile(r"\s*(?:(?:PILE|COLUMN|T)?\s*([0-9]{1,3})\s*[:.)]|:)")
_FACE_DOWN = re.compile(r"\s*(?:<[^<>]*>[\s,;]*)*")  # at the start of a pile
_FOUNDATION = re.compile(r"([CDHS])[-–—](10|[02-9ATJQK])")


class Row(NamedTuple):
    line: int
    part: str  # "pile", or a value of _PARTS
    cards: list[Card]
    bare_text: str = ""  # of a line that has no label, or what follows a heading
    face_down: int = 0  # how many of a pile's cards are marked so


def read_rows(text: str) -> list[Row]:
    rows: list[Row] = []
    for line, typed in enumerate(text.splitlines(), 1):
        typed = plain(typed.partition("#")[0])
        piles = sum(row.part == "pile" for row in rows)
        if heading := _HEADING.match(typed):
            part, rest = _PARTS[heading[1]], typed[heading.end() :]
            cards = _home_cards(rest, line) if part == "foundations" else cards_in(rest, line)
            rows.append(Row(line, part, cards, rest))
        elif pile := _PILE_LABEL.match(typed):
            if pile[1] and int(pile[1]) != piles + 1:
                raise BadLayout(f"Line {line}: this is pile {piles + 1}, but it is numbered {pile[1]}")
            rows.append(_pile_row(typed[pile.end() :], line))
        elif words(typed) and (rows or any(is_cards(word.strip("<>")) for word in words(typed))):
            # A first line without a card is a title.
            # Below the piles, a long stock or waste may run on over several lines.
            runs_on = piles and rows[-1].part in ("stock", "waste")
            rows.append(_pile_row(typed, line)._replace(part=rows[-1].part if runs_on else "pile", bare_text=typed))
    return rows


def cards_of(rows: list[Row], part: str) -> tuple[Card, ...]:
    return tuple(card for row in rows if row.part == part for card in row.cards)


def _pile_row(text: str, line: int) -> Row:
    """Reads a pile's cards. As in Freecell Solver's boards, those that are face down are marked: `<4D>`."""
    marked = next(_FACE_DOWN.finditer(text))[0]
    if "<" in text[len(marked) :]:
        raise BadLayout(f"Line {line}: face-down cards come first in a pile, and look like <4D>")
    face_down = cards_in(re.sub("[<>]", " ", marked), line)
    return Row(line, "pile", face_down + cards_in(text[len(marked) :], line), face_down=len(face_down))


def _home_cards(text: str, line: int) -> list[Card]:
    """Returns every card that is home, from the top cards: `H-2 C-0` or `2h`."""
    tops = _FOUNDATION.sub(lambda top: "" if top[2] == "0" else top[2] + top[1], text)
    return [
        card_of(rank, SUITS.index(top[1])) for top in cards_in(tops, line) for rank in range(1, RANKS.index(top[0]) + 2)
    ]
