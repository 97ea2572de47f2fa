"""Cards, written as on the wire: a rank and a suit, so `TS` is the ten of spades."""

import sys

Card = str
Pile = tuple[Card, ...]  # bottom to top

RANKS = "A23456789TJQK"
SUITS = "CDHS"

DECK: Pile = tuple(sys.intern(rank + suit) for rank in RANKS for suit in SUITS)
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}
KING = 13

_SYMBOLS = "♣♦♥♠"


def card_of(rank: int, suit: int) -> Card:
    return DECK[(rank - 1) * 4 + suit]


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 1]


def label(card: Card) -> str:
    """Returns the card as a player reads it: `label("TS")` is `10♠`."""
    return rank_label(RANK[card]) + _SYMBOLS[SUIT[card]]


def read_cards(text: str) -> Pile:
    """Reads cards that are joined by spaces. Every game shares the deck's 52 strings."""
    return tuple(sys.intern(card) for card in text.split())
