"""FreeCell's states and moves.

Unpacked, a state is Vineyard's, in which a card in a cell looks like a pile of its own, and a set of those cards. To
fit two words, that set is stored as one bit for each card at a pile's bottom or in a cell, in the cards' order. There
are twelve at most. An ace never moves but home, so its code is always 0, and the aces' bits hold eight of the twelve.
"""

from fairdeal_server.solver.games.vineyard import estimates
from fairdeal_server.solver.games.vineyard.kernels import (
    FLOOR,
    HOME,
    TARGETS,
    in_play,
    lies_on,
    next_home,
    on_top,
    sent_home,
    swap_suits,
)
from fairdeal_server.solver.search.kernels.card_sets import ACES, EVERY_CARD, HIGHER_RANKS, KINGS, ZERO, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import HIGH, LOW, SELF, SPENT, write_row
from fairdeal_server.solver.search.kernels.instructions import count, lowest

CELL = HOME + 1  # a move's target
_SPARE = 60  # This bit and the next are unused in each of Vineyard's words.


@helper
def _with_six_bits(word: int, bits: int) -> int:
    return word | bits & 1 | (bits & 2) << 12 | (bits & 4) << 24 | (bits & 8) << 36 | (bits >> 4 & 3) << _SPARE


@helper
def _six_bits(word: int) -> int:
    return word & 1 | word >> 12 & 2 | word >> 24 & 4 | word >> 36 & 8 | (word >> _SPARE & 3) << 4


@kernel
def packed(low: int, high: int, in_cells: int) -> tuple[int, int]:
    bottoms, bits, bit = low & high & EVERY_CARD, 0, 1
    while bottoms & in_cells:
        if bottoms & -bottoms & in_cells:
            bits |= bit
        bottoms &= bottoms - 1
        bit <<= 1
    return _with_six_bits(low, bits), _with_six_bits(high, bits >> 6)


@helper
def unpacked(low: int, high: int) -> tuple[int, int, int]:
    bits, in_cells = _six_bits(low) | _six_bits(high) << 6, 0
    low, high = low & ~(ACES | 3 << _SPARE), high & ~(ACES | 3 << _SPARE)
    bottoms = low & high & EVERY_CARD
    while bits:
        if bits & 1:
            in_cells |= bottoms & -bottoms
        bottoms &= bottoms - 1
        bits >>= 1
    return low, high, in_cells


@helper
def write_moves(states: Words, row: int, supports: Words, piles: int, cells: int, children: Words, written: int) -> int:
    """Adds a row for each move from one state, with the safe cards sent home after it. Returns the number of rows."""
    low, high, in_cells = unpacked(states[row, LOW], states[row, HIGH])
    node, spent = states[row, SELF], states[row, SPENT]
    tops = on_top(low, high, supports)
    pile_tops = tops & ~in_cells
    wanted, safe = next_home(low, high)
    for way in range(5):  # Vineyard's four codes, and then to a cell
        if way == 0:
            movers = tops & wanted
        elif way == 3:
            movers = tops & ~(low & high & pile_tops) if count(pile_tops) < piles else 0
        elif way == 4:
            movers = pile_tops if count(in_cells) < cells else 0
        else:
            movers = tops & swap_suits(pile_tops, way) >> 1 & ~KINGS
        code = min(way, 3)
        while movers:
            card, bit = lowest(movers), movers & -movers
            movers ^= bit
            if way == 0:
                target, new_low, new_high, new_tops, leaving = HOME, low, high, tops, bit
            else:
                target = CELL if way == 4 else supports[4 * card + code]
                new_low, new_high = low & ~bit | (code & 1) << card, high & ~bit | (code >> 1) << card
                new_tops = (tops | 1 << lies_on(card, low, high, supports)) & ~(1 << target)
                leaving = new_tops & safe
            if leaving:
                new_low, new_high = sent_home(new_low, new_high, leaving, new_tops, supports)
            new_low, new_high = packed(new_low, new_high, in_cells | bit if way == 4 else in_cells & ~bit)
            write_row(children, written, new_low, new_high, node, card * TARGETS + target, spent + (way != 0))
            written += 1
    return written


@kernel
def expand(states: Words, supports: Words, piles: int, cells: int, children: Words) -> int:
    written = ZERO
    for row in range(len(states)):
        written = write_moves(states, row, supports, piles, cells, children, written)
    return written


@kernel
def bound(states: Words, supports: Words, memo: Words, out: Words) -> None:
    """Writes the detours that each state would need even with a cell always free, which is Vineyard's bound."""
    plain = states.copy()
    for row in range(len(states)):
        plain[row, LOW], plain[row, HIGH], _ = unpacked(states[row, LOW], states[row, HIGH])
    estimates.bound(plain, supports, memo, out)


@kernel
def guess(states: Words, supports: Words, out: Words) -> None:
    """Counts the cards in play, and more for those that lie above a lower card, and for piles and cells in use."""
    for row in range(len(states)):
        low, high, in_cells = unpacked(states[row, LOW], states[row, HIGH])
        tops = on_top(low, high, supports) & ~in_cells
        piles, blocking = count(tops), 0
        while tops:
            card, passed = lowest(tops), 0
            tops &= tops - 1
            while card != FLOOR:
                blocking |= passed & HIGHER_RANKS[card]
                passed |= 1 << card
                card = lies_on(card, low, high, supports)
        out[row] = count(in_play(low, high)) + 2 * count(blocking) + 2 * piles + count(in_cells)
