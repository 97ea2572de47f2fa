"""Klondike, as the search sees it."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import DRAW, EMPTY_PILE, FOUNDATION, WASTE, Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.klondike import estimates, kernels
from fairdeal_server.solver.games.vineyard.kernels import FLOOR, HOME, TARGETS, WON
from fairdeal_server.solver.games.vineyard.space import CODES, SUPPORTS, foundations_of
from fairdeal_server.solver.search.best_first import memo_size
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.space import (
    CARD,
    NUMBER,
    Aim,
    Estimate,
    Expand,
    Space,
    State,
    moves_home,
    place_of_top,
)

_MEMO_ENTRIES = 1 << 22


class KlondikeSpace(Space):
    won = (WON, WON)
    most_moves = 32  # four home, two onto each pile, four kings, and room to spare

    def __init__(self, variant: Variant, start: Layout) -> None:
        super().__init__(variant, start)
        order = [NUMBER[card] for card in start.waste + start.stock]
        # Of each pile, the face-down cards and the one that lies on them.
        stacks = [
            [NUMBER[card] for card in down + up[:1]] for down, up in zip(start.face_down, start.tableau, strict=True)
        ]
        supports, self._neighbours = np.array(SUPPORTS, np.int64), np.zeros((2, CARDS), np.int64)
        for stack in stacks:
            supports[stack[1:], 0] = stack[:-1]
        for stack in (order, *stacks):
            for place, card in enumerate(stack):
                self._neighbours[estimates.UNDER, card] = _set_of(stack[:place])
                self._neighbours[estimates.OVER, card] = _set_of(stack[place + 1 :])
        self._supports, self._order, self._talon = supports.ravel(), np.array(order, np.int64), _set_of(order)
        self._memo = np.zeros(memo_size(_MEMO_ENTRIES), np.int64)

    def encode(self, position: Layout) -> State:
        clubs, diamonds, hearts, spades = position.foundations
        waste = len(position.waste)
        low = (clubs | diamonds << 4) << CARDS | (waste & 7) << kernels.SPARE
        high = (hearts | spades << 4) << CARDS | waste >> 3 << kernels.SPARE
        for down, up in zip(position.face_down, position.tableau, strict=True):
            numbers = [NUMBER[card] for card in up]
            codes = [CODES[card][under] for under, card in pairwise(numbers)]
            is_king_on_floor = bool(up) and not down and numbers[0] % 13 == 12
            for card, code in zip(numbers, [3 if is_king_on_floor else 0, *codes], strict=False):
                low, high = low | (code & 1) << card, high | (code >> 1) << card
        return low, high

    def expand(self, states: Words, children: Words, *, shortcuts: int = 0) -> int:
        piles = len(self.start.tableau)
        return kernels.expand(states, self._supports, self._order, self._talon, piles, shortcuts, children)

    def bound(self, states: Words, out: Words) -> None:
        estimates.lifts(states, self._order, self._neighbours, self._talon, False, self._memo, out)

    def forecast(self, states: Words, out: Words) -> None:
        estimates.lifts(states, self._order, self._neighbours, self._talon, True, self._memo, out)

    def kernels_for(self, aim: Aim) -> tuple[Expand, Estimate]:
        if aim is Aim.ANY_WIN:
            return partial(self.expand, shortcuts=2), self.guess
        if aim is Aim.SHORT_WIN:
            return partial(self.expand, shortcuts=1), self.forecast
        return self.expand, self.bound

    def guess(self, states: Words, out: Words) -> None:
        estimates.guess(states, self._supports, self._talon, out)

    def moves(self, position: Layout, move: int, reached: State) -> Iterator[Move]:
        number, target = divmod(move, TARGETS)
        card = CARD[number]
        source = next((index for index, pile in enumerate(position.tableau) if card in pile), WASTE)
        while source == WASTE and position.waste[-1:] != (card,):
            yield DRAW
            position = position.after(DRAW)
        if target in (HOME, FLOOR):
            place = FOUNDATION if target == HOME else EMPTY_PILE
        else:
            place = place_of_top(position, target)
        pile = position.pile(source)
        yield (step := Move(source, place, len(pile) - pile.index(card)))
        yield from moves_home(position.after(step), foundations_of(reached))


def _set_of(cards: list[int]) -> int:
    return sum(1 << card for card in cards)
