"""Tells when cards can only be shuffled to and fro. It looks at open cards alone, and not for a win.

A shuffle is a move that another can reverse: its cards leave a card that they fit on, or leave their pile empty.
Every other move is progress.
"""

from collections.abc import Iterable
from itertools import pairwise

from fairdeal_rules.cards import KING, RANK, Card
from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.variant import Variant


def is_dead_end(variant: Variant, position: Layout, legal: list[str]) -> bool:
    """Returns true if there are moves, but none ever gets anywhere.

    It runs with every move, so it doesn't search. It gathers the cards that shuffles could uncover, and asks whether
    any could make progress. That is never wrong, but gives up once a pile is empty or could be emptied. A dead end can
    then be missed, as was 1 of the 574 that random play reached in Vineyard deals 1 to 1,199.
    """
    if not legal or None in position.cells:
        return False
    if variant.has_redeal:
        return _is_stuck_with_redeal(variant, position)
    if position.stock or position.waste or not all(position.tableau):
        return False
    if variant.moves_runs and not position.cells:  # Then every shuffle leaves a pile empty or fills one.
        return False
    wanted, parents = next_home(position.foundations), variant.parents
    uncovered = {pile[-1] for pile in position.tableau}
    piles = list(position.tableau)  # each without the cards that could leave it
    known = 0
    while known < len(uncovered):
        known = len(uncovered)
        for index, pile in enumerate(piles):
            if uncovered.isdisjoint(fits := parents[pile[-1]]):
                continue
            if len(pile) == 1 or pile[-2] not in fits:
                return False
            piles[index] = pile[:-1]
            uncovered.add(pile[-2])
    return uncovered.isdisjoint(wanted) and not _can_any_be_played(variant, position, position.cells, uncovered)


def _is_stuck_with_redeal(variant: Variant, position: Layout) -> bool:
    """Does the same for a game whose face-up cards are runs that move whole, and whose empty piles take only kings."""
    if position.stock and not position.is_stock_known:
        return False
    uncovered = {pile[-1] for pile in position.tableau if pile}
    known = 0
    while known < len(uncovered):
        known = len(uncovered)
        for pile in position.tableau:
            uncovered.update(under for under, card in pairwise(pile) if not uncovered.isdisjoint(variant.parents[card]))
    loose = (*position.stock, *position.waste)
    bottoms = [pile[0] for pile in position.tableau if pile]
    covering = [pile[0] for pile, under in zip(position.tableau, position.face_down, strict=False) if under]
    if not all(position.tableau) and any(RANK[card] == KING for card in (*loose, *covering)):
        return False
    if any(not uncovered.isdisjoint(variant.parents[card]) for card in bottoms):
        return False
    return uncovered.isdisjoint(next_home(position.foundations)) and not _can_any_be_played(
        variant, position, loose, uncovered
    )


def _can_any_be_played(variant: Variant, position: Layout, cards: Iterable[Card | None], uncovered: set[Card]) -> bool:
    wanted = next_home(position.foundations)
    return any(card in wanted or not uncovered.isdisjoint(variant.parents[card]) for card in cards if card)
