"""What the search needs from a game: its positions as states of two words, and kernels that work on them.

Every card has to go home once and every stock card has to be drawn, so the search counts only the other moves, the
*detours*.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from enum import Enum, auto

from fairdeal_rules.cards import DECK, RANK, SUIT, Card
from fairdeal_rules.layout import Foundations, Layout, next_home
from fairdeal_rules.moves import CELLS, FOUNDATION, WASTE, Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.search.kernels.card_sets import Words

State = tuple[int, int]
Expand = Callable[[Words, Words], int]
Estimate = Callable[[Words, Words], None]

NUMBER = {card: 13 * SUIT[card] + RANK[card] - 1 for card in DECK}
CARD = {number: card for card, number in NUMBER.items()}


class Aim(Enum):
    ANY_WIN = auto()  # No state is looked at twice.
    SHORT_WIN = auto()
    SHORTEST_WIN = auto()


class Space(ABC):
    """The positions that can be reached from `start`."""

    won: State
    most_moves: int  # from any one state
    any_win_weights = (0, 1)  # what the detours so far and the guess weigh in a search for any win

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

    def kernels_for(self, aim: Aim) -> tuple[Expand, Estimate]:
        """Returns what a search with this aim uses. Short of a proof, a game may take shortcuts."""
        return self.expand, self.guess if aim is Aim.ANY_WIN else self.bound

    def safe_moves(self, position: Layout) -> Iterator[Move]:
        while move := self.variant.safe_move(position, self.variant.legal(position)):
            yield move
            position = position.after(move)


def _tops(position: Layout) -> Iterator[tuple[int, Card]]:
    """Yields each card that is free to move, after its place."""
    for index, pile in enumerate(position.tableau):
        if pile:
            yield index, pile[-1]
    for cell, card in zip(CELLS, position.cells, strict=False):
        if card:
            yield cell, card
    if position.waste:
        yield WASTE, position.waste[-1]


def place_of_top(position: Layout, number: int) -> int:
    return next(place for place, card in _tops(position) if card == CARD[number])


def moves_home(position: Layout, foundations: Foundations) -> Iterator[Move]:
    """Yields the moves that bring the position to these foundations, with no card moved anywhere else."""
    while position.foundations != foundations:
        wanted = next_home(position.foundations)
        source = next(
            place for place, card in _tops(position) if card in wanted and RANK[card] <= foundations[SUIT[card]]
        )
        yield (move := Move(source, FOUNDATION))
        position = position.after(move)
