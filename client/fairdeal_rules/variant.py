"""What a game has to define. `legal` alone decides what may be played; the refusals here only say why not."""

from abc import ABC, abstractmethod

from fairdeal_rules.cards import SUIT, Card, Pile, card_of, label
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import EMPTY_PILE, FOUNDATION, STOCK, WASTE, IllegalMove, Move, read_move, spell


class Variant(ABC):
    name: str
    title: str
    how_to_play: tuple[str, ...]  # paragraphs that the clients show
    strategy: tuple[str, ...] = ()  # a few lines of advice, shown beside them
    has_stock: bool  # and a waste to draw onto. The order of a stock is secret
    par_is_a_feat = True  # False where there is so little choice that ordinary play reaches par
    points_step = 1  # what each move over par takes off the points for a win
    moves_runs: bool
    parents: dict[Card, tuple[Card, ...]]  # the cards that each card may be put on

    def __repr__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.name)

    @abstractmethod
    def deal(self, cards: Pile) -> Layout: ...

    @abstractmethod
    def legal(self, position: Layout) -> list[str]:
        """Returns every legal move. A move into an empty pile is listed once, with `e`.

        `auto` plays the first safe one, so the order of the moves to a foundation must never change.
        """

    @abstractmethod
    def is_safe(self, card: Card, position: Layout) -> bool:
        """Returns whether no win can need this card to stay off its foundation."""

    @abstractmethod
    def describe_parents(self, card: Card) -> str:
        """Returns what the card may be put on, to follow "7♥ needs"."""

    def accept(self, text: str, position: Layout, legal: list[str]) -> Move:
        """Returns the move, if `legal`, this position's list, has it. Raises `UnreadableMove` or `IllegalMove`.

        Any empty pile may be named by its number: `t1-t5` is accepted if pile 5 is empty and `t1-e` is listed.
        """
        move = read_move(text)
        if text in legal:
            return move
        source, target, length = move
        is_to_empty_pile = 0 <= target < len(position.tableau) and not position.tableau[target]
        if is_to_empty_pile and spell(source, EMPTY_PILE, length) in legal:
            return move
        raise IllegalMove(self.explain_refusal(position, move) or f"{self.title} doesn't allow that move here")

    def safe_moves(self, position: Layout, legal: list[str]) -> list[str]:
        """Returns the safe moves to a foundation among the legal ones."""
        return [
            text
            for text in legal
            if text[-1] == "f" and self.is_safe(position.pile(read_move(text).source)[-1], position)
        ]

    def safe_move(self, position: Layout, legal: list[str]) -> Move | None:
        safe = self.safe_moves(position, legal)
        return read_move(safe[0]) if safe else None

    def explain_refusal(self, position: Layout, move: Move) -> str | None:
        """Returns why a move that `legal` leaves out can't be played, if that is known.

        A game may add reasons of its own.
        """
        if move.source == STOCK:
            if not self.has_stock:
                return f"{self.title} has no stock to draw from"
            return None if position.stock else "The stock is empty, and there is no redeal"
        if (pile := max(move.source, move.target)) >= len(position.tableau):
            return f"There is no pile {pile + 1}: this game has {len(position.tableau)}"
        return self._explain_source(position, move) or self._explain_target(position, move)

    def _explain_source(self, position: Layout, move: Move) -> str | None:
        pile = position.pile(move.source)
        if not pile:
            return "The waste is empty" if move.source == WASTE else "That pile is empty"
        if move.length > 1:
            if not self.moves_runs:
                return "Cards move one at a time in this game"
            if move.source == WASTE:
                return "Only the waste's top card can be played"
            if move.target == FOUNDATION:
                return "Cards go to a foundation one at a time"
            if move.length > len(pile):
                return f"That pile doesn't have {move.length} cards"
        return None

    def _explain_target(self, position: Layout, move: Move) -> str | None:
        card = position.pile(move.source)[-move.length]
        if move.target == FOUNDATION:
            wanted = card_of(position.foundations[SUIT[card]] + 1, SUIT[card])
            if card != wanted:
                return f"{label(card)} can't go home yet: its foundation needs {label(wanted)}"
        elif move.target == EMPTY_PILE:
            if all(position.tableau):
                return "There is no empty pile"
        elif move.target == move.source:
            return f"{label(card)} is on that pile already"
        elif (pile := position.tableau[move.target]) and pile[-1] not in self.parents[card]:
            return f"{label(card)} needs {self.describe_parents(card) if self.parents[card] else 'an empty pile'}"
        return None
