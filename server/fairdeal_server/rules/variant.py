"""What a game has to define, and the checks that all games share."""

from abc import ABC, abstractmethod

from fairdeal_server.rules.cards import KING, RANK, SUIT, Card, Pile, card_of, label
from fairdeal_server.rules.moves import EMPTY_PILE, FOUNDATION, STOCK, WASTE, IllegalMove, Move
from fairdeal_server.rules.position import Position, next_home


class Variant(ABC):
    name: str
    title: str
    how_to_play: tuple[str, ...]  # paragraphs that the clients show
    has_stock: bool  # and a waste to draw onto. The order of a stock is secret
    par_is_a_feat = True  # False where there is so little choice that ordinary play reaches par
    moves_runs: bool
    parents: dict[Card, tuple[Card, ...]]  # the cards that each card may be put on

    @abstractmethod
    def deal(self, cards: Pile) -> Position: ...

    @abstractmethod
    def legal(self, position: Position) -> list[str]:
        """Every legal move. A move into an empty pile is listed once, with `e`."""

    @abstractmethod
    def is_safe(self, card: Card, position: Position) -> bool:
        """Whether no win can need this card to stay off its foundation."""

    @abstractmethod
    def describe_parents(self, card: Card) -> str:
        """What the card may be put on, to follow "7♥ needs"."""

    @abstractmethod
    def check_draw(self, position: Position) -> None: ...

    def check(self, position: Position, move: Move) -> None:
        """Raises `IllegalMove` unless the move is legal."""
        if move.source == STOCK:
            self.check_draw(position)
            return
        if (pile := max(move.source, move.target)) >= len(position.tableau):
            raise IllegalMove(f"There is no pile {pile + 1}: this game has {len(position.tableau)}")
        self._check_target(position, self._lifted(position, move), move)

    def safe_move(self, position: Position) -> Move | None:
        """A safe move to a foundation, if there is one."""
        wanted = next_home(position.foundations)
        for source, pile in enumerate((position.waste, *position.tableau), WASTE):
            if pile and pile[-1] in wanted and self.is_safe(pile[-1], position):
                return Move(source, FOUNDATION)
        return None

    def _lifted(self, position: Position, move: Move) -> Card:
        pile = position.pile(move.source)
        if not pile:
            raise IllegalMove("The waste is empty" if move.source == WASTE else "That pile is empty")
        if move.length > 1:
            if not self.moves_runs:
                raise IllegalMove("Cards move one at a time in this game")
            if move.source == WASTE:
                raise IllegalMove("Only the waste's top card can be played")
            if move.target == FOUNDATION:
                raise IllegalMove("Cards go to a foundation one at a time")
            if move.length > len(pile):
                raise IllegalMove(f"That pile doesn't have {move.length} cards")
        return pile[-move.length]

    def _check_target(self, position: Position, card: Card, move: Move) -> None:
        if move.target == FOUNDATION:
            wanted = card_of(position.foundations[SUIT[card]] + 1, SUIT[card])
            if card != wanted:
                raise IllegalMove(f"{label(card)} can't go home yet: its foundation needs {label(wanted)}")
        elif move.target == EMPTY_PILE:
            if all(position.tableau):
                raise IllegalMove("There is no empty pile")
        elif move.target == move.source:
            raise IllegalMove(f"{label(card)} is on that pile already")
        elif (pile := position.tableau[move.target]) and pile[-1] not in self.parents[card]:
            needs = "an empty pile" if RANK[card] == KING else self.describe_parents(card)
            raise IllegalMove(f"{label(card)} needs {needs}")
