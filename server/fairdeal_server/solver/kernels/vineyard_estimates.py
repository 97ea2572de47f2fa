"""How far a Vineyard state is from a win: a bound that is never too high, and a guess that finds wins sooner."""

import numpy as np

from fairdeal_server.solver.kernels.card_sets import LOWER_IN_SUIT, ONE_SUIT, Words, count, lowest
from fairdeal_server.solver.kernels.compiling import helper, kernel
from fairdeal_server.solver.kernels.frontier import HIGH, LOW
from fairdeal_server.solver.kernels.vineyard import FLOOR, TARGETS, read_state


@helper
def _fewest_to_lift(standing: int, above: Words, stack: Words) -> int:
    """The fewest of these cards to set aside so that the rest go straight home. Tries each suit to dig for next."""
    best, depth = count(standing), 1
    stack[0, 0], stack[0, 1] = standing, 0
    while depth:
        depth -= 1
        standing, lifted = stack[depth, 0], stack[depth, 1]
        if lifted >= best:
            continue
        before = 0
        while standing != before:
            before = standing
            for suit in range(4):
                cards = standing & ONE_SUIT << 13 * suit
                while cards and not above[lowest(cards)] & standing:
                    standing ^= cards & -cards
                    cards &= cards - 1
        if not standing:
            best = lifted
            continue
        for suit in range(4):
            cards = standing & ONE_SUIT << 13 * suit
            if cards:
                in_the_way = above[lowest(cards)] & standing
                if lifted + count(in_the_way) < best:
                    stack[depth, 0], stack[depth, 1] = standing & ~in_the_way, lifted + count(in_the_way)
                    depth += 1
    return best


@kernel
def bound(states: Words, start: Words, estimates: Words) -> None:
    """The detours that each state would need if there were always an empty pile."""
    under, above = np.empty(TARGETS, np.int64), np.empty(TARGETS, np.int64)
    stack = np.empty((4 * TARGETS, 2), np.int64)
    for row in range(len(states)):
        in_play, tops = read_state(states[row, LOW], states[row, HIGH], start, under)
        must_move = 0
        while tops:
            card, passed = lowest(tops), 0
            tops &= tops - 1
            while card != FLOOR:
                above[card] = passed
                must_move |= passed & (ONE_SUIT << card // 13 * 13) & ~LOWER_IN_SUIT[card]
                passed |= 1 << card
                card = under[card]
        estimates[row] = count(must_move) + _fewest_to_lift(in_play & ~must_move, above, stack)


@kernel
def guess(states: Words, start: Words, estimates: Words) -> None:
    """Counts the cards in play, and more for those that lie above a lower card and for piles in use."""
    under = np.empty(TARGETS, np.int64)
    for row in range(len(states)):
        in_play, tops = read_state(states[row, LOW], states[row, HIGH], start, under)
        piles, blocking = count(tops), 0
        while tops:
            card, passed = lowest(tops), 0
            tops &= tops - 1
            while card != FLOOR:
                blocking |= passed & HIGHER_RANKS[card]
                passed |= 1 << card
                card = under[card]
        estimates[row] = count(in_play) + 2 * count(blocking) + 2 * piles


HIGHER_RANKS = np.array([sum(1 << other for other in range(52) if other % 13 > card % 13) for card in range(52)])
