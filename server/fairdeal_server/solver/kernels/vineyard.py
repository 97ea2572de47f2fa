"""Vineyard's states and moves.

A state says what each card lies on, so the order of the piles is no part of it. A card has one bit in each word:

    low  high
     0    0    on the card that it lay on at the start, if that is no parent; or home
     1    0    on its first parent
     0    1    on its second parent
     1    1    at the bottom of a pile

Above the cards' bits are the foundations, four bits each: clubs and diamonds in `low`, hearts and spades in `high`.
"""

import numpy as np

from fairdeal_server.solver.kernels.card_sets import CARDS, EVERY_CARD, Words, count, lowest
from fairdeal_server.solver.kernels.compiling import helper, kernel
from fairdeal_server.solver.kernels.frontier import HIGH, LOW, SELF, SPENT, write_row

FLOOR, HOME = CARDS, CARDS + 1  # the targets that aren't cards
TARGETS = 64  # a move is `card * TARGETS + target`
WON = (13 | 13 << 4) << CARDS

_OTHER_COLOUR = ((1, 2), (0, 3), (0, 3), (1, 2))
# A king's parents are given as HOME, which is never on top of a pile.
PARENTS = np.array(
    [
        [13 * suit + card % 13 + 1 if card % 13 < 12 else HOME for suit in _OTHER_COLOUR[card // 13]]
        for card in range(52)
    ]
)


@helper
def _foundation(low: int, high: int, suit: int) -> int:
    return (low if suit < 2 else high) >> (CARDS + 4 * (suit & 1)) & 15


@helper
def read_state(low: int, high: int, supports: Words, under: Words) -> tuple[int, int]:
    """Fills in what each card lies on. Gives the cards in play, and those on top of a pile."""
    in_play, covered = EVERY_CARD, 0
    for suit in range(4):
        in_play &= ~(((1 << _foundation(low, high, suit)) - 1) << 13 * suit)
    rest = in_play
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        under[card] = supports[card * 4 + (low >> card & 1) + 2 * (high >> card & 1)]
        covered |= 1 << under[card]
    return in_play, in_play & ~covered


@helper
def _sent_home(low: int, high: int, card: int) -> tuple[int, int]:
    one = 1 << (CARDS + 4 * (card // 13 & 1))
    low, high = low & ~(1 << card), high & ~(1 << card)
    return (low + one, high) if card < 26 else (low, high + one)


@helper
def _safe_cards(low: int, high: int) -> int:
    """The cards that go home next and that nothing needs: whatever could be built on them can go home instead."""
    safe = 0
    for suit in range(4):
        rank = _foundation(low, high, suit)
        other_colour = min(_foundation(low, high, suit ^ 1), _foundation(low, high, suit ^ 2))
        if rank < 13 and (
            other_colour >= rank or (other_colour == rank - 1 and _foundation(low, high, suit ^ 3) >= rank - 2)
        ):
            safe |= 1 << (13 * suit + rank)
    return safe


@kernel
def expand(states: Words, supports: Words, piles: int, children: Words) -> int:
    """Writes a row for each move, with the safe cards sent home after it. Gives the number of rows."""
    written = 0
    under = np.empty(TARGETS, np.int64)
    for row in range(len(states)):
        low, high = states[row, LOW], states[row, HIGH]
        tops = read_state(low, high, supports, under)[1]
        safe = _safe_cards(low, high)
        rest = tops
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            bit, lay_on = 1 << card, under[card]
            for code in range(4):  # the card's two bits after the move
                target = supports[card * 4 + code] if code else HOME
                new_tops = (tops | 1 << lay_on) & ~(1 << target) & EVERY_CARD
                if code == 0:
                    if card % 13 != _foundation(low, high, card // 13):
                        continue
                    new_low, new_high = _sent_home(low, high, card)
                    new_tops &= ~bit
                elif (count(tops) < piles and lay_on != FLOOR) if code == 3 else tops >> target & 1:
                    new_low, new_high = low & ~bit | (code & 1) << card, high & ~bit | (code >> 1) << card
                else:
                    continue
                leaving = new_tops & (safe if code else _safe_cards(new_low, new_high))
                while leaving:
                    gone = lowest(leaving)
                    new_low, new_high = _sent_home(new_low, new_high, gone)
                    new_tops = new_tops & ~(1 << gone) | 1 << (target if gone == card else under[gone])
                    leaving = new_tops & _safe_cards(new_low, new_high)
                spent = states[row, SPENT] + (code != 0)
                write_row(children, written, new_low, new_high, states[row, SELF], card * TARGETS + target, spent)
                written += 1
    return written
