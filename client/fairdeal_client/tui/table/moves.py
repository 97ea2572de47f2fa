"""Reading and describing the protocol's moves. What is legal comes from the server."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_protocol.replies import Game
from fairdeal_protocol.rows import Layout

Cards = Game | Layout

# A spot on the table is named as in a move: t1 to t20, or one of these.
WASTE, HOME, EMPTY_PILE, STOCK = "w", "f", "e", "draw"
SPOT_OF_KEY = {key: f"t{pile}" for pile, key in enumerate("1234567890qwertyuiop", 1)} | {"s": WASTE, "f": HOME}
KEY_OF_SPOT = {spot: key for key, spot in SPOT_OF_KEY.items()} | {STOCK: "d"}


@dataclass(frozen=True)
class CardMove:
    source: str
    target: str
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" + (f"x{self.length}" if self.length > 1 else "")


def read_move(move: str) -> CardMove | None:
    """None for a draw, an undo, an auto, and whatever a newer server adds."""
    found = re.fullmatch(r"(t\d+|w)-(t\d+|f|e)(?:x(\d+))?", move)
    return CardMove(found[1], found[2], int(found[3] or 1)) if found else None


def pile_spots(cards: Cards) -> list[str]:
    return [f"t{pile}" for pile in range(1, len(cards.tableau) + 1)]


def pile_at(cards: Cards, spot: str) -> Sequence[str]:
    return cards.waste if spot == WASTE else dict(zip(pile_spots(cards), cards.tableau, strict=True)).get(spot, ())


def empty_piles(cards: Cards) -> list[str]:
    return [spot for spot, pile in zip(pile_spots(cards), cards.tableau, strict=True) if not pile]


def landing(cards: Cards, move: CardMove) -> str:
    return next(iter(empty_piles(cards)), EMPTY_PILE) if move.target == EMPTY_PILE else move.target


def cards_home(cards: Cards) -> int:
    return sum(cards.foundations.values())


def cards_in_game(cards: Cards) -> int:
    return cards_home(cards) + cards.stock + len(cards.waste) + sum(map(len, cards.tableau))


def name_run(capabilities: Capabilities, run: Sequence[str]) -> str:
    return "–".join(capabilities.card(card) for card in dict.fromkeys([*run[:1], *run[-1:]]))


def describe(capabilities: Capabilities, cards: Cards, move: str) -> str:
    if not (card_move := read_move(move)):
        return move
    run = name_run(capabilities, pile_at(cards, card_move.source)[-card_move.length :])
    if card_move.target == HOME:
        return f"{run} home"
    onto = pile_at(cards, card_move.target)
    return f"{run} onto {capabilities.card(onto[-1])}" if onto else f"{run} to an empty pile"


def keys_for(cards: Cards, move: str) -> str:
    if not (card_move := read_move(move)):
        return {"draw": "d", "undo": "z", "auto": "a"}.get(move, "")
    target = landing(cards, card_move)
    return f"{KEY_OF_SPOT.get(card_move.source, '')} {KEY_OF_SPOT.get(target, '')}"
