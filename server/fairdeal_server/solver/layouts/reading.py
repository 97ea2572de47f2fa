"""Reads a position from a layout file: a pile a line, from bottom to top, as in Freecell Solver's boards."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from fairdeal_rules.cards import DECK, RANKS, SUITS, Card, card_of, label
from fairdeal_rules.layout import Foundations, Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.layouts.typed_cards import BadLayout, cards_in, is_cards, plain, words

_PARTS = {
    "FOUNDATIONS": "foundations",
    "FOUNDATION": "foundations",
    "FOUNDS": "foundations",
    "STOCK": "stock",
    "TALON": "stock",
    "WASTE": "waste",
    "FREECELLS": "freecells",
    "FC": "freecells",
}
_HEADING = re.compile(rf"\W*({'|'.join(_PARTS)})\b\s*:?")
_PILE_LABEL = re.compile(r"\s*(?:(?:PILE|COLUMN|T)?\s*([0-9]{1,3})\s*[:.)]|:)")
_FOUNDATION = re.compile(r"([CDHS])[-–—](10|[02-9ATJQK])")


class _Row(NamedTuple):
    line: int
    part: str  # "pile", or a value of _PARTS
    cards: list[Card]
    bare_text: str = ""  # of a pile's line that has no label


def read_layout(variant: Variant, text: str) -> Layout:
    """Raises `BadLayout` unless the text is a whole deck, laid out as this game can have it."""
    if text.lstrip().startswith("{"):
        raise BadLayout("This is JSON, such as Solvitaire's. Write a pile a line, as in Freecell Solver's boards")
    rows, fresh = _rows(text), variant.deal(DECK)
    if not rows:
        raise BadLayout("The layout has no cards")
    for row in rows:
        if row.cards and (row.part == "freecells" or (row.part in ("stock", "waste") and not variant.has_stock)):
            raise BadLayout(f"Line {row.line}: {variant.title} has no {row.part}")
    _check_deck(rows, fresh)
    piles = [row for row in rows if row.part == "pile"]
    home, stock, waste = (_cards_of(rows, part) for part in ("foundations", "stock", "waste"))
    if not home and not waste and not _has_gaps(piles) and _is_in_dealt_order(piles, fresh):
        return variant.deal(_cards_of(rows, "pile") + stock)
    if _could_be_rows_as_seen(piles, fresh):
        piles = _columns(piles, len(fresh.tableau))
    if len(piles) != len(fresh.tableau):
        raise BadLayout(
            f"{variant.title} has {len(fresh.tableau)} piles, and the layout has {len(piles)}. "
            "Give each pile a line, and write an empty one as a colon"
        )
    if _starts_with_single_cards(fresh):
        _check_runs(variant, piles)
    if len(stock) + len(waste) > len(fresh.stock):
        raise BadLayout(f"The stock and the waste can't hold more than {len(fresh.stock)} cards between them")
    return Layout(tuple(tuple(row.cards) for row in piles), _foundations(home), stock, waste)


def _rows(text: str) -> list[_Row]:
    rows: list[_Row] = []
    for line, typed in enumerate(text.splitlines(), 1):
        typed = plain(typed.partition("#")[0])
        piles = sum(row.part == "pile" for row in rows)
        if heading := _HEADING.match(typed):
            part, rest = _PARTS[heading[1]], typed[heading.end() :]
            rows.append(_Row(line, part, _home_cards(rest, line) if part == "foundations" else cards_in(rest, line)))
        elif pile := _PILE_LABEL.match(typed):
            if pile[1] and int(pile[1]) != piles + 1:
                raise BadLayout(f"Line {line}: this is pile {piles + 1}, but it is numbered {pile[1]}")
            rows.append(_Row(line, "pile", cards_in(typed[pile.end() :], line)))
        elif words(typed) and (rows or any(map(is_cards, words(typed)))):  # a first line without a card is a title
            # Below the piles, a long stock or waste may run on over several lines.
            runs_on = piles and rows[-1].part in ("stock", "waste")
            rows.append(_Row(line, rows[-1].part if runs_on else "pile", cards_in(typed, line), typed))
    return rows


def _home_cards(text: str, line: int) -> list[Card]:
    """Returns every card that is home, from the top cards: `H-2 C-0` or `2h`."""
    tops = _FOUNDATION.sub(lambda top: "" if top[2] == "0" else top[2] + top[1], text)
    return [
        card_of(rank, SUITS.index(top[1])) for top in cards_in(tops, line) for rank in range(1, RANKS.index(top[0]) + 2)
    ]


def _foundations(home: tuple[Card, ...]) -> Foundations:
    return tuple(sum(card[1] == suit for card in home) for suit in SUITS)


def _cards_of(rows: list[_Row], part: str) -> tuple[Card, ...]:
    return tuple(card for row in rows if row.part == part for card in row.cards)


def _is_in_dealt_order(piles: list[_Row], fresh: Layout) -> bool:
    """Returns whether the lines aren't piles but a fresh deal: the deck in one line, or the table's rows as they are
    seen.
    """
    width, lengths = len(fresh.tableau), [len(row.cards) for row in piles]
    if len(piles) == width or sum(lengths) not in (len(DECK), len(DECK) - len(fresh.stock)):
        return False
    dealt = sum(lengths)
    rows = [min(width, dealt - first) for first in range(0, dealt, width)]
    return _starts_with_single_cards(fresh) or lengths in ([dealt], rows)


def _could_be_rows_as_seen(piles: list[_Row], fresh: Layout) -> bool:
    """Returns whether the lines could be the table's rows, with the piles in columns.

    Then no line is longer than the last.
    """
    lengths, width = [len(row.cards) for row in piles], len(fresh.tableau)
    if not piles or not all(row.bare_text for row in piles) or lengths == [len(pile) for pile in fresh.tableau]:
        return False
    if lengths != sorted(lengths, reverse=True) or lengths[0] > width or lengths[0] == lengths[-1] == 1:
        return False
    return lengths[0] == width or any("\t" in row.bare_text.strip() for row in piles) or _has_gaps(piles)


def _has_gaps(piles: list[_Row]) -> bool:
    """Returns whether tabs leave a cell empty before a card, which only the table's rows can have."""
    indents = {len(row.bare_text) - len(row.bare_text.lstrip("\t")) for row in piles}
    return len(indents) > 1 or any("\t\t" in row.bare_text.strip() for row in piles)


def _columns(rows: list[_Row], width: int) -> list[_Row]:
    """Reads the piles from columns. Only tabs say for certain which column a card is in."""
    table = [[cards_in(cell, row.line) for cell in row.bare_text.rstrip().split("\t")] for row in rows]
    columns = [list(column) for column in zip_longest(*table, fillvalue=[])]
    while len(columns) > width and not any(columns[0]):
        del columns[0]
    is_table = all(len(cell) <= 1 for cells in table for cell in cells) and len(columns) <= width
    has_hole = any(below and not above for column in columns for above, below in pairwise(column))
    if not is_table or has_hole or (len(rows) == width and not _has_gaps(rows)):
        raise BadLayout(
            "It isn't clear whether the lines are piles, or the table's rows as they are seen. "
            "Write a pile a line, and begin each with a colon"
        )
    columns += [[]] * (width - len(columns))
    return [_Row(rows[0].line, "pile", [card for cell in column for card in cell]) for column in columns]


def _starts_with_single_cards(fresh: Layout) -> bool:
    return all(len(pile) == 1 for pile in fresh.tableau)


def _check_deck(rows: list[_Row], fresh: Layout) -> None:
    lines: dict[Card, int] = {}
    problems = []
    for row in rows:
        for card in row.cards:
            if card in lines:
                where = "twice" if lines[card] == row.line else f"here and on line {lines[card]}"
                problems.append(f"Line {row.line}: {label(card)} is {where}")
            lines[card] = row.line
    del problems[3:]
    if missing := [label(card) for card in DECK if card not in lines]:
        names = ", ".join(missing[:8]) + (f" and {len(missing) - 8} more" if missing[8:] else "")
        problems.append(f"{names} {'are' if missing[1:] else 'is'} missing{_short_line(rows, fresh)}")
    if problems:
        raise BadLayout(". ".join(problems))


def _short_line(rows: list[_Row], fresh: Layout) -> str:
    """Returns where a card was left out, if all else looks like a fresh deal."""
    piles = [row for row in rows if row.part == "pile"]
    if len(piles) != len(fresh.tableau):
        return f". The game has {len(fresh.tableau)} piles, and the layout has lines for {len(piles)}"
    sizes = [(row.line, len(row.cards), len(pile)) for row, pile in zip(piles, fresh.tableau, strict=True)]
    sizes += [(row.line, len(_cards_of(rows, "stock")), len(fresh.stock)) for row in rows if row.part == "stock"][:1]
    odd = [(line, has, dealt) for line, has, dealt in sizes if has != dealt]
    if len(odd) == 1 and odd[0][1] < odd[0][2]:
        return ". Line {} has {} cards, where a deal has {}".format(*odd[0])
    return ""


def _check_runs(variant: Variant, piles: list[_Row]) -> None:
    """Refuses a pile that isn't a run. Piles that start with one card can only ever be runs."""
    for row in piles:
        for under, card in zip(row.cards, row.cards[1:], strict=False):
            if under not in variant.parents[card]:
                raise BadLayout(f"Line {row.line}: {label(card)} can't lie on {label(under)} in {variant.title}")
