"""What the search needs from a game: its positions as states of two words, and kernels that work on them.

Every card has to go home once and every stock card has to be drawn, so the search counts only the other moves, the
*detours*.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from fairdeal_rules.cards import DECK, RANK, SUIT
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.search.kernels.card_sets import Words

State = tuple[int, int]

NUMBER = {card: 13 * SUIT[card] + RANK[card] - 1 for card in DECK}
CARD = {number: card for card, number in NUMBER.items()}


class Space(ABC):
    """The positions that can be reached from `start`."""

    won: State
    most_moves: int  # from any one state

    def __init__(self, variant: Variant, start: Layout) -> None:
        self.variant = variant
        self.start = start

    @abstractmethod
    def encode(self, position: Layout) -> State:
        """Returns the state of a position in which no card is safe to send home."""

    @abstractmethod
    def expand(self, states: Words, children: Words) -> int: ...

    @abstractmethod
    def bound(self, states: Words, out: Words) -> None:
        """Detours that each state needs at least."""

    @abstractmethod
    def guess(self, states: Words, out: Words) -> None:
        """Writes a score for each state, of which less is nearer to a win."""

    @abstractmethod
    def moves(self, position: Layout, move: int, reached: State) -> Iterator[Move]:
        """Yields the rules' moves that one of the kernel's stands for."""

    def safe_moves(self, position: Layout) -> Iterator[Move]:
        while move := self.variant.safe_move(position, self.variant.legal(position)):
            yield move
            position = position.after(move)


def pile_topped_by(position: Layout, number: int) -> int:
    return next(index for index, pile in enumerate(position.tableau) if pile and pile[-1] == CARD[number])
