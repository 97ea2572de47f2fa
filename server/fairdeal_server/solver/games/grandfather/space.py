"""Tvete's Grandfather, free or strict, as the search sees it."""

from collections.abc import Iterator

import numpy as np

from fairdeal_rules.cards import Card
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import DRAW, EMPTY_PILE, WASTE, Move
from fairdeal_server.solver.games.grandfather import estimates, kernels
from fairdeal_server.solver.search.best_first import memo_size
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.space import CARD, NUMBER, Space, State

_MEMO_ENTRIES = 1 << 20


class GrandfatherSpace(Space):
    most_moves = 5

    def __init__(self, variant: Grandfather, start: Layout) -> None:
        super().__init__(variant, start)
        order = [NUMBER[card] for card in start.waste + start.stock]
        self.won = (len(order) << CARDS, 0)
        self._order = np.array(order, np.int64)
        self._stock = np.array([sum(1 << card for card in order[drawn:]) for drawn in range(len(order) + 1)], np.int64)
        self._strict = not variant.draws_freely
        self._memo = np.zeros(memo_size(_MEMO_ENTRIES), np.int64)

    def encode(self, position: Layout) -> State:
        waste = sum(1 << NUMBER[card] for card in position.waste)
        joined = sum(1 << NUMBER[card] for pile in position.tableau for card in pile[1:])
        return waste | (len(self._order) - len(position.stock)) << CARDS, joined

    def expand(self, states: Words, children: Words) -> int:
        return kernels.expand(states, self._order, self._stock, len(self.start.tableau), self._strict, children)

    def bound(self, states: Words, out: Words) -> None:
        estimates.bound(states, self._order, self._stock, self._memo, out)

    def guess(self, states: Words, out: Words) -> None:
        estimates.guess(states, self._order, out)

    def moves(self, position: Layout, move: int, reached: State) -> Iterator[Move]:
        if move == kernels.DRAW:
            joining = [pile[0] for pile in position.tableau if pile and self._strict]
        else:
            joining = [] if move == kernels.PLAY_WASTE else [CARD[move]]
        for card in joining:
            if (target := self._parent_pile(position, card)) is not None:
                source = next(index for index, pile in enumerate(position.tableau) if card in pile)
                yield (join := Move(source, target, len(position.tableau[source])))
                position = position.after(join)
        if move == kernels.DRAW:
            last = DRAW
        else:
            target = self._parent_pile(position, position.waste[-1])
            last = Move(WASTE, EMPTY_PILE if target is None else target)
        yield last
        yield from self.safe_moves(position.after(last))

    def _parent_pile(self, position: Layout, card: Card) -> int | None:
        parents = self.variant.parents[card]
        return next((index for index, pile in enumerate(position.tableau) if pile and pile[-1] in parents), None)
