"""How far a Vineyard state is from a win: a bound that is never too high, and a guess that finds wins sooner."""

import numpy as np

from fairdeal_server.solver.games.vineyard.kernels import FLOOR, in_play, lies_on, on_top
from fairdeal_server.solver.search.kernels.card_sets import CARDS, HIGHER_RANKS, ONE_SUIT, SUIT_OF, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import HIGH, LOW, scramble
from fairdeal_server.solver.search.kernels.instructions import count, highest, lowest


@helper
def _tangled(standing: int, above: Words, below: Words) -> int:
    """Drops the cards that can go home first or last of all, and then those that have a pile to themselves."""
    before = 0
    while standing != before:
        before = standing
        for suit in range(4):
            cards = standing & ONE_SUIT << 13 * suit
            while cards and not above[lowest(cards)] & standing:
                standing ^= cards & -cards
                cards &= cards - 1
            while cards and not below[highest(cards)] & standing:
                standing ^= 1 << highest(cards)
                cards &= standing
    rest, sharing = standing, 0
    while rest:
        sharing |= above[lowest(rest)] | below[lowest(rest)]
        rest &= rest - 1
    return standing & sharing


@helper
def _fewest_to_lift(standing: int, low: int, high: int, above: Words, below: Words, memo: Words) -> int:
    """Returns the fewest of these cards to set aside so that the rest go straight home.

    Tries each suit to dig for next.
    """
    standing = _tangled(standing, above, below)
    if not standing:
        return 0
    # The memo's key leaves out the bits that say nothing of how these cards lie, so that many states share it.
    rest = telling = standing & (low | high)
    while rest:
        telling |= below[lowest(rest)]
        rest &= rest - 1
    low, high = low & telling, high & telling
    slot = scramble(standing + scramble(low, 0), high) & (len(memo) - 1)
    if memo[slot, 0] == standing and memo[slot, 1] == low and memo[slot, 2] == high:
        return int(memo[slot, 3])
    wanted = 0
    for suit in range(4):
        cards = standing & ONE_SUIT << 13 * suit
        wanted |= cards & -cards
    best, at_least, rest = CARDS, 1, wanted
    while rest and best > at_least:
        in_the_way = above[lowest(rest)] & standing
        rest &= rest - 1
        # Of two wanted cards in one pile, the upper is reached on the way to the lower.
        if not in_the_way & wanted and count(in_the_way) < best:
            later = _fewest_to_lift(standing & ~in_the_way, low, high, above, below, memo)
            best, at_least = min(best, count(in_the_way) + later), max(at_least, later)
    memo[slot, 0], memo[slot, 1], memo[slot, 2], memo[slot, 3] = standing, low, high, best
    return best


@kernel
def bound(states: Words, supports: Words, memo: Words, estimates: Words) -> None:
    """Writes the detours that each state would need even if there were always an empty pile."""
    above, below = np.empty(CARDS, np.int64), np.empty(CARDS, np.int64)
    for row in range(len(states)):
        low, high = states[row, LOW], states[row, HIGH]
        tops = on_top(low, high, supports)
        must_move, standing = 0, 0  # the cards above a lower one of their suit, and the others
        while tops:
            card, pile = lowest(tops), 0
            tops &= tops - 1
            while card != FLOOR:
                above[card] = pile
                must_move |= pile & SUIT_OF[card] & -(1 << card)
                pile |= 1 << card
                card = lies_on(card, low, high, supports)
            # A pile that is one run adds little to the bound, and much to the time that it takes.
            rest = pile & ~must_move if pile & ~must_move & ~(low | high) else 0
            standing |= rest
            while rest:
                below[lowest(rest)] = pile & ~above[lowest(rest)] & ~(rest & -rest)
                rest &= rest - 1
        estimates[row] = count(must_move) + _fewest_to_lift(standing, low, high, above, below, memo)


@kernel
def guess(states: Words, supports: Words, estimates: Words) -> None:
    """Counts the cards in play, and more for those that lie above a lower card and for piles in use."""
    for row in range(len(states)):
        low, high = states[row, LOW], states[row, HIGH]
        tops = on_top(low, high, supports)
        piles, blocking = count(tops), 0
        while tops:
            card, passed = lowest(tops), 0
            tops &= tops - 1
            while card != FLOOR:
                blocking |= passed & HIGHER_RANKS[card]
                passed |= 1 << card
                card = lies_on(card, low, high, supports)
        estimates[row] = count(in_play(low, high)) + 2 * count(blocking) + 2 * piles
