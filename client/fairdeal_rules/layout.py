"""Where every card lies, and how a move that is known to be legal changes that."""

from functools import lru_cache
from typing import TypeVar

from msgspec import Struct, structs

from fairdeal_rules.cards import KING, SUIT, Card, Pile, card_of
from fairdeal_rules.moves import CELLS, EMPTY_PILE, FOUNDATION, FREE_CELL, STOCK, WASTE, Move

Item = TypeVar("Item")
Foundations = tuple[int, ...]  # the top rank for each of `SUITS`; 0 is empty


class Step(Struct, frozen=True, gc=False):
    """A move as it was played, with all that is needed to take it back."""

    source: int
    target: int  # never EMPTY_PILE or FREE_CELL
    cards: Pile
    turns_card_up: bool = False  # the face-down one that it uncovers
    turns_waste_over: bool = False  # before it draws
    stock_was_known: bool = False

    @property
    def shows_new_card(self) -> bool:
        return self.turns_card_up or (self.source == STOCK and not (self.turns_waste_over or self.stock_was_known))


class Layout(Struct, frozen=True, gc=False):
    tableau: tuple[Pile, ...]  # the cards that lie face up
    foundations: Foundations = (0, 0, 0, 0)
    stock: Pile = ()  # the next card to be drawn comes first
    waste: Pile = ()
    cells: tuple[Card | None, ...] = ()
    face_down: tuple[Pile, ...] = ()  # under each pile, in a game that has any
    is_stock_known: bool = False  # The waste has been turned over, so all of the stock has been seen.

    @property
    def home(self) -> int:
        return sum(self.foundations)

    @property
    def unseen(self) -> Pile:
        """The cards whose places the player can't know. Nothing that a player is told may depend on their order."""
        return (*(card for pile in self.face_down for card in pile), *(() if self.is_stock_known else self.stock))

    def with_sorted_piles(self) -> "Layout":
        """Returns a layout that is the same for all that differ only in where each pile and each cell lies."""
        order = sorted(range(len(self.tableau)), key=self.tableau.__getitem__)
        return structs.replace(
            self,
            tableau=tuple(self.tableau[index] for index in order),
            face_down=tuple(self.face_down[index] for index in order) if self.face_down else (),
            cells=tuple(sorted(self.cells, key=lambda card: card or "")),
        )

    def pile(self, place: int) -> Pile:
        """Returns the face-up cards of a tableau pile, the waste or a cell."""
        if place >= 0:
            return self.tableau[place]
        if place == WASTE:
            return self.waste
        card = self.cells[CELLS.index(place)]
        return (card,) if card else ()

    def step(self, move: Move) -> Step:
        source, target, length = move
        if source == STOCK:
            drawn = (self.stock or self.waste)[:1]
            return Step(source, target, drawn, turns_waste_over=not self.stock, stock_was_known=self.is_stock_known)
        if target == EMPTY_PILE:
            target = self.tableau.index(())
        elif target == FREE_CELL:
            target = CELLS[self.cells.index(None)]
        pile = self.pile(source)
        if self.face_down and source >= 0 and length == len(pile) and self.face_down[source]:
            return Step(source, target, pile, turns_card_up=True)
        return Step(source, target, pile[-length:])

    def after(self, move: Move) -> "Layout":
        return self.after_step(self.step(move))

    def after_step(self, step: Step) -> "Layout":
        layout = self
        if step.turns_waste_over:
            layout = structs.replace(self, stock=self.waste, waste=(), is_stock_known=True)
        layout = layout._carry(step.source, step.target, step.cards)
        if step.turns_card_up:
            under = layout.face_down[step.source]
            layout = layout._with_pile(step.source, face_down=under[:-1], face_up=under[-1:])
        return layout

    def before(self, step: Step) -> "Layout":
        layout = self
        if step.turns_card_up:
            under = self.face_down[step.source] + self.tableau[step.source]
            layout = self._with_pile(step.source, face_down=under, face_up=())
        layout = layout._carry(step.target, step.source, step.cards)
        if step.turns_waste_over:
            layout = structs.replace(layout, stock=(), waste=layout.stock, is_stock_known=step.stock_was_known)
        return layout

    def _with_pile(self, index: int, *, face_down: Pile, face_up: Pile) -> "Layout":
        tableau, under = _replaced(self.tableau, index, face_up), _replaced(self.face_down, index, face_down)
        return structs.replace(self, tableau=tableau, face_down=under)

    def _carry(self, source: int, target: int, cards: Pile) -> "Layout":
        tableau, foundations, stock, waste = list(self.tableau), self.foundations, self.stock, self.waste
        cells = self.cells
        if source >= 0:
            tableau[source] = tableau[source][: -len(cards)]
        elif source == WASTE:
            waste = waste[:-1]
        elif source == STOCK:
            stock = stock[1:]
        elif source == FOUNDATION:
            foundations = _with_rank_changed(foundations, cards[0], -1)
        else:
            cells = _replaced(cells, CELLS.index(source), None)
        if target >= 0:
            tableau[target] += cards
        elif target == FOUNDATION:
            foundations = _with_rank_changed(foundations, cards[0], 1)
        elif target == WASTE:
            waste += cards
        elif target == STOCK:
            stock = cards + stock
        else:
            cells = _replaced(cells, CELLS.index(target), cards[0])
        return Layout(tuple(tableau), foundations, stock, waste, cells, self.face_down, self.is_stock_known)


def _replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _with_rank_changed(foundations: Foundations, card: Card, by: int) -> Foundations:
    ranks = list(foundations)
    ranks[SUIT[card]] += by
    return tuple(ranks)


@lru_cache(maxsize=4096)
def next_home(foundations: Foundations) -> frozenset[Card]:
    """Returns the cards that the foundations take next."""
    return frozenset(card_of(rank + 1, suit) for suit, rank in enumerate(foundations) if rank < KING)
