"""Vineyard as the search sees it."""

from collections.abc import Iterator

import numpy as np

from fairdeal_rules.layout import Foundations, Layout
from fairdeal_rules.moves import EMPTY_PILE, FOUNDATION, Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.vineyard import estimates, kernels
from fairdeal_server.solver.games.vineyard.kernels import FLOOR, HOME, TARGETS, WON
from fairdeal_server.solver.search.best_first import memo_size
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.space import NUMBER, Space, State, moves_home, place_of_top

_MEMO_ENTRIES = 1 << 19
# A king has no parents. No state gives it their codes, so any number does.
SUPPORTS = [[FLOOR, *(13 * (card // 13 ^ code) + card % 13 + 1 for code in (1, 2)), FLOOR] for card in range(CARDS)]
CODES = [
    {FLOOR: 3} if card % 13 == 12 else {first: 1, second: 2, FLOOR: 3}
    for card, (_, first, second, _) in enumerate(SUPPORTS)
]


class VineyardSpace(Space):
    won = (WON, WON)

    def __init__(self, variant: Variant, start: Layout) -> None:
        super().__init__(variant, start)
        self.most_moves = 4 * len(start.tableau)
        supports = np.array(SUPPORTS, np.int64)
        for card, under in _lying_on(start):
            supports[card, 0] = under
        self.supports = supports.ravel()
        self.memo = np.zeros((memo_size(_MEMO_ENTRIES), 4), np.int64)

    def encode(self, position: Layout) -> State:
        clubs, diamonds, hearts, spades = position.foundations
        low, high = (clubs | diamonds << 4) << CARDS, (hearts | spades << 4) << CARDS
        for card, under in _lying_on(position):
            code = CODES[card].get(under, 0)
            low, high = low | (code & 1) << card, high | (code >> 1) << card
        return low, high

    def expand(self, states: Words, children: Words) -> int:
        return kernels.expand(states, self.supports, len(self.start.tableau), children)

    def bound(self, states: Words, out: Words) -> None:
        estimates.bound(states, self.supports, self.memo, out)

    def guess(self, states: Words, out: Words) -> None:
        estimates.guess(states, self.supports, out)

    def moves(self, position: Layout, move: int, reached: State) -> Iterator[Move]:
        step = self.first_move(position, move)
        yield step
        yield from moves_home(position.after(step), foundations_of(reached))

    def first_move(self, position: Layout, move: int) -> Move:
        card, target = divmod(move, TARGETS)
        if target == HOME:
            place = FOUNDATION
        elif target == FLOOR:
            place = EMPTY_PILE
        else:
            place = place_of_top(position, target)
        return Move(place_of_top(position, card), place)


def foundations_of(state: State) -> Foundations:
    return tuple(word >> shift & 15 for word in state for shift in (CARDS, CARDS + 4))


def _lying_on(position: Layout) -> Iterator[tuple[int, int]]:
    for pile in position.tableau:
        numbers = [NUMBER[card] for card in pile]
        yield from zip(numbers, [FLOOR, *numbers], strict=False)
