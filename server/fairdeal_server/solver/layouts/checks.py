"""Names what is wrong with a layout. Each check raises `BadLayout`."""

from itertools import pairwise, zip_longest

from fairdeal_rules.cards import DECK, Card, label
from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.layouts.rows import Row, cards_of
from fairdeal_server.solver.layouts.typed_cards import BadLayout


def dealt_sizes(fresh: Layout) -> list[int]:
    """Returns how many cards each pile is dealt."""
    return [len(pile) + len(under) for pile, under in zip_longest(fresh.tableau, fresh.face_down, fillvalue=())]


def check_game_has(variant: Variant, row: Row) -> None:
    has = {"freecells": variant.cells > 0, "stock": variant.has_stock, "waste": variant.has_stock}
    if row.cards and not has.get(row.part, True):
        raise BadLayout(f"Line {row.line}: {variant.title} has no {row.part}")
    if row.face_down and not variant.has_face_down:
        raise BadLayout(f"Line {row.line}: {variant.title} has no face-down cards")


def check_face_down(pile: Row, *, most: int) -> None:
    if pile.face_down > most:
        raise BadLayout(f"Line {pile.line}: {pile.face_down} cards are face down, and this pile is dealt only {most}")
    if pile.cards and pile.face_down == len(pile.cards):
        raise BadLayout(f"Line {pile.line}: a pile's top card is always face up")


def check_deck(rows: list[Row], fresh: Layout) -> None:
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


def check_runs(variant: Variant, piles: list[Row]) -> None:
    """Refuses a pile that isn't a run. Piles that start with one card face up can only ever be runs."""
    advice = ". Write a card that is face down like <4D>" if variant.has_face_down else ""
    for row in piles:
        for under, card in pairwise(row.cards[row.face_down :]):
            if under not in variant.parents[card]:
                raise BadLayout(
                    f"Line {row.line}: {label(card)} can't lie on {label(under)} in {variant.title}{advice}"
                )


def _short_line(rows: list[Row], fresh: Layout) -> str:
    """Returns where a card was left out, if all else looks like a fresh deal."""
    piles = [row for row in rows if row.part == "pile"]
    if len(piles) != len(fresh.tableau):
        return f". The game has {len(fresh.tableau)} piles, and the layout has lines for {len(piles)}"
    sizes = [(row.line, len(row.cards), size) for row, size in zip(piles, dealt_sizes(fresh), strict=True)]
    sizes += [(row.line, len(cards_of(rows, "stock")), len(fresh.stock)) for row in rows if row.part == "stock"][:1]
    odd = [(line, has, dealt) for line, has, dealt in sizes if has != dealt]
    if len(odd) == 1 and odd[0][1] < odd[0][2]:
        return ". Line {} has {} cards, where a deal has {}".format(*odd[0])
    return ""
