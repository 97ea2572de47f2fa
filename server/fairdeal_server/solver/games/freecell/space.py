"""FreeCell, as the search sees it. Its lines move one card at a time, so their length is what they count."""

from msgspec import structs

from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import FREE_CELL, Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.freecell import kernels
from fairdeal_server.solver.games.vineyard.kernels import TARGETS
from fairdeal_server.solver.games.vineyard.space import VineyardSpace
from fairdeal_server.solver.search.kernels.card_sets import ACES, Words
from fairdeal_server.solver.search.space import NUMBER, State, place_of_top


class FreeCellSpace(VineyardSpace):
    any_win_weights = (1, 2)  # By the guess alone, 2 deals in 1,000 take seconds in a vast dead end.

    def __init__(self, variant: Variant, start: Layout) -> None:
        super().__init__(variant, _cells_as_piles(start))
        self.start = start
        self.most_moves = 5 * (len(start.tableau) + len(start.cells))

    def encode(self, position: Layout) -> State:
        low, high = super().encode(_cells_as_piles(position))
        return kernels.packed(low & ~ACES, high & ~ACES, sum(1 << NUMBER[card] for card in position.cells if card))

    def expand(self, states: Words, children: Words) -> int:
        return kernels.expand(states, self.supports, len(self.start.tableau), len(self.start.cells), children)

    def bound(self, states: Words, out: Words) -> None:
        kernels.bound(states, self.supports, self.memo, out)

    def guess(self, states: Words, out: Words) -> None:
        kernels.guess(states, self.supports, out)

    def first_move(self, position: Layout, move: int) -> Move:
        card, target = divmod(move, TARGETS)
        return (
            Move(place_of_top(position, card), FREE_CELL)
            if target == kernels.CELL
            else super().first_move(position, move)
        )


def _cells_as_piles(position: Layout) -> Layout:
    return structs.replace(position, tableau=(*position.tableau, *((card,) for card in position.cells if card)))
