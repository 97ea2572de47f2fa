"""Tells when `auto` would win the game. It looks at open cards alone, as it says no while any is hidden."""

from functools import lru_cache
from itertools import combinations, pairwise

from fairdeal_rules.cards import RANK, SUIT, Pile
from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.variant import Variant


def auto_wins(variant: Variant, position: Layout) -> bool:
    """Returns whether `auto` would win.

    It runs with every move that leaves a safe card, so two quick tests settle nearly all positions.
    """
    if position.stock or any(position.face_down):
        return False
    piles = list(filter(None, (position.waste, *position.tableau)))
    piles += [(card,) for card in position.cells if card]
    # A lowest card is then always on top, and no other card can need it.
    if all(map(_descends, piles)):
        return True
    return not any(map(_buries_its_own_suit, piles)) and _all_go_home(variant, position, list(map(list, piles)))


@lru_cache(maxsize=4096)
def _buries_its_own_suit(pile: Pile) -> bool:
    return any(SUIT[under] == SUIT[over] and RANK[under] < RANK[over] for under, over in combinations(pile, 2))


@lru_cache(maxsize=4096)
def _descends(pile: Pile) -> bool:
    return all(RANK[under] >= RANK[over] for under, over in pairwise(pile))


def _all_go_home(variant: Variant, position: Layout, piles: list[list[str]]) -> bool:
    ranks = list(position.foundations)
    while piles:
        wanted = next_home(position.foundations)
        leaving = [pile for pile in piles if pile[-1] in wanted and variant.is_safe(pile[-1], position)]
        if not leaving:
            return False
        for pile in leaving:
            ranks[SUIT[pile.pop()]] += 1
        piles = list(filter(None, piles))
        position = Layout(position.tableau, tuple(ranks))
    return True
