"""Where every card lies, and how a move that is known to be legal changes that."""

from functools import lru_cache

from msgspec import Struct, structs

from fairdeal_rules.cards import KING, SUIT, Card, Pile, card_of
from fairdeal_rules.moves import EMPTY_PILE, FOUNDATION, STOCK, WASTE, Move

Foundations = tuple[int, ...]  # the top rank for each of `SUITS`; 0 is empty


class Step(Struct, frozen=True, gc=False):
    """A move as it was played, with all that is needed to take it back."""

    source: int
    target: int  # never EMPTY_PILE
    cards: Pile


class Layout(Struct, frozen=True, gc=False):
    tableau: tuple[Pile, ...]
    foundations: Foundations = (0, 0, 0, 0)
    stock: Pile = ()  # the next card to be drawn comes first
    waste: Pile = ()

    @property
    def home(self) -> int:
        return sum(self.foundations)

    def with_sorted_piles(self) -> "Layout":
        """Returns a layout that is the same for all that differ only in where each pile lies."""
        return structs.replace(self, tableau=tuple(sorted(self.tableau)))

    def pile(self, place: int) -> Pile:
        return self.waste if place == WASTE else self.tableau[place]

    def step(self, move: Move) -> Step:
        source, target, length = move
        cards = self.stock[:1] if source == STOCK else self.pile(source)[-length:]
        return Step(source, self.tableau.index(()) if target == EMPTY_PILE else target, cards)

    def after(self, move: Move) -> "Layout":
        step = self.step(move)
        return self.transfer(step.source, step.target, step.cards)

    def before(self, step: Step) -> "Layout":
        return self.transfer(step.target, step.source, step.cards)

    def transfer(self, source: int, target: int, cards: Pile) -> "Layout":
        tableau, foundations, stock, waste = list(self.tableau), self.foundations, self.stock, self.waste
        if source >= 0:
            tableau[source] = tableau[source][: -len(cards)]
        elif source == WASTE:
            waste = waste[:-1]
        elif source == STOCK:
            stock = stock[1:]
        else:
            foundations = _with_rank_changed(foundations, cards[0], -1)
        if target >= 0:
            tableau[target] += cards
        elif target == FOUNDATION:
            foundations = _with_rank_changed(foundations, cards[0], 1)
        elif target == WASTE:
            waste += cards
        else:
            stock = cards + stock
        return Layout(tuple(tableau), foundations, stock, waste)


def _with_rank_changed(foundations: Foundations, card: Card, by: int) -> Foundations:
    ranks = list(foundations)
    ranks[SUIT[card]] += by
    return tuple(ranks)


@lru_cache(maxsize=4096)
def next_home(foundations: Foundations) -> frozenset[Card]:
    """Returns the cards that the foundations take next."""
    return frozenset(card_of(rank + 1, suit) for suit, rank in enumerate(foundations) if rank < KING)
