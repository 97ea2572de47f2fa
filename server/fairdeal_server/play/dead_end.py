"""Tells when cards can only be shuffled to and fro. It looks at open cards alone, and not for a win.

A shuffle is a move that another can reverse: its cards leave a card that they fit on, or leave their pile empty.
Every other move is progress.
"""

from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.variant import Variant


def is_dead_end(variant: Variant, position: Layout, legal: list[str]) -> bool:
    """Returns true if there are moves, but none ever gets anywhere.

    It runs with every move, so it doesn't search. It gathers the cards that shuffles could uncover, and asks whether
    any could make progress. That is never wrong, but gives up once a pile is empty or could be emptied. A dead end can
    then be missed, as was 1 of the 574 that random play reached in Vineyard deals 1 to 1,199.
    """
    # Where runs move, every shuffle leaves a pile empty or fills one.
    if not legal or variant.moves_runs or position.stock or position.waste or not all(position.tableau):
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
    return uncovered.isdisjoint(wanted)
