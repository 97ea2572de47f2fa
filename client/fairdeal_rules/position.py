"""A position of one game, for a program that looks ahead."""

from dataclasses import dataclass
from random import Random

import msgspec

from fairdeal_rules.cards import DECK, RANK, SUIT, SUITS, Pile
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import IllegalMove, UnreadableMove
from fairdeal_rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import find_variant


class _SeenGame(msgspec.Struct):
    """The fields of a `game` reply that show its cards."""

    variant: str
    tableau: tuple[Pile, ...]
    foundations: dict[str, int]
    stock: int
    waste: Pile


@dataclass(frozen=True, slots=True)
class Position:
    """Where every card of a game lies. A position never changes, and can be kept in a set.

    >>> position = Position.deal("vineyard", 3)
    >>> position.after(position.legal()[0]).is_won
    False
    """

    _rules: Variant
    _layout: Layout

    @classmethod
    def deal(cls, variant: str, number: int) -> "Position":
        """Returns the start of a numbered deal. Raises `UnknownVariant`, or `ValueError` if there is no such number."""
        rules = find_variant(variant)
        if not 1 <= number <= LAST_NUMBER:
            raise ValueError(f"Deals are numbered from 1 to {LAST_NUMBER:,}")
        return cls(rules, rules.deal(numbered_deal(number)))

    @classmethod
    def from_game(cls, game: object, rng: Random | None = None) -> "Position":
        """Returns the position of a `game` reply, which may be the client's object or the decoded JSON.

        The cards that its player can't see are dealt at random by `rng`. Raises `UnknownVariant` for a game that only
        a newer server has, and `ValueError` for anything that isn't such a reply.
        """
        seen = msgspec.convert(game, _SeenGame, from_attributes=True)
        rules = find_variant(seen.variant)
        foundations = tuple(seen.foundations.get(suit, 0) for suit in SUITS)
        in_view = [card for pile in (*seen.tableau, seen.waste) for card in pile]
        not_home = [card for card in DECK if RANK[card] > foundations[SUIT[card]]]
        unseen = [card for card in not_home if card not in in_view]
        if len(unseen) != seen.stock or len(in_view) + len(unseen) != len(not_home):
            raise ValueError("The cards of this game don't make up one deck")
        (rng or Random()).shuffle(unseen)
        return cls(rules, Layout(seen.tableau, foundations, stock=tuple(unseen), waste=seen.waste))

    @property
    def variant(self) -> str:
        return self._rules.name

    @property
    def tableau(self) -> tuple[Pile, ...]:
        """The piles, each from bottom to top. A card is a rank and a suit, so `TS` is the ten of spades."""
        return self._layout.tableau

    @property
    def foundations(self) -> dict[str, int]:
        """How many cards of each suit are home."""
        return dict(zip(SUITS, self._layout.foundations, strict=True))

    @property
    def stock(self) -> Pile:
        """The next card to be drawn comes first."""
        return self._layout.stock

    @property
    def waste(self) -> Pile:
        """From bottom to top."""
        return self._layout.waste

    @property
    def is_won(self) -> bool:
        return self._layout.home == len(DECK)

    def legal(self) -> list[str]:
        """Returns every legal move, as the server lists them. A move into an empty pile is listed once, with `e`."""
        return self._rules.legal(self._layout)

    def safe(self) -> list[str]:
        """Returns the legal moves that send home a card which no win can need."""
        return self._rules.safe_moves(self._layout, self.legal())

    def after(self, move: str) -> "Position":
        """Returns the position after a card's move or a `draw`. Raises `IllegalMove`, whose message says why."""
        if move in ("undo", "auto"):
            raise IllegalMove("A position has no undo or auto. Keep the earlier position, or play the moves of safe()")
        try:
            accepted = self._rules.accept(move, self._layout, self.legal())
        except UnreadableMove as error:
            raise IllegalMove(str(error)) from None
        return Position(self._rules, self._layout.after(accepted))
