"""A position of one game, for a program that looks ahead."""

from dataclasses import dataclass
from itertools import islice
from random import Random

import msgspec

from fairdeal_rules.cards import DECK, RANK, SUIT, SUITS, Card, Pile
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
    cells: tuple[Card | None, ...] = ()
    face_down: tuple[int, ...] = ()
    known_stock: Pile = ()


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
        piles_in_view = (*seen.tableau, seen.waste, seen.known_stock, tuple(filter(None, seen.cells)))
        in_view = [card for pile in piles_in_view for card in pile]
        not_home = [card for card in DECK if RANK[card] > foundations[SUIT[card]]]
        unseen = [card for card in not_home if card not in in_view]
        unseen_places = sum(seen.face_down) + seen.stock - len(seen.known_stock)
        if len(unseen) != unseen_places or len(in_view) + len(unseen) != len(not_home):
            raise ValueError("The cards of this game don't make up one deck")
        (rng or Random()).shuffle(unseen)
        guesses = iter(unseen)
        face_down = tuple(tuple(islice(guesses, count)) for count in seen.face_down)
        layout = Layout(
            seen.tableau,
            foundations,
            stock=seen.known_stock or tuple(guesses),
            waste=seen.waste,
            cells=seen.cells,
            face_down=face_down,
            is_stock_known=bool(seen.known_stock),
        )
        return cls(rules, layout)

    @property
    def variant(self) -> str:
        return self._rules.name

    @property
    def tableau(self) -> tuple[Pile, ...]:
        """Each pile's face-up cards, from bottom to top. A card is a rank and a suit: `TS` is the ten of spades."""
        return self._layout.tableau

    @property
    def face_down(self) -> tuple[Pile, ...]:
        """The cards under each pile's face-up ones, from bottom to top. Empty in a game that has none."""
        return self._layout.face_down

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """A card or None for each cell."""
        return self._layout.cells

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
        """Returns every legal move, as the server lists them. `e` stands for any empty pile, `c` for any cell."""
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
