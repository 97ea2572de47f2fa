"""Moves as the table shows, foresees and describes them. What is legal comes from the server."""

from collections.abc import Sequence
from dataclasses import dataclass

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_protocol.replies import Game
from fairdeal_protocol.rows import Layout
from fairdeal_rules import IllegalMove, Position
from fairdeal_rules.moves import DRAW, UnreadableMove, read_move, read_place, spell, spell_place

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
        return spell(read_place(self.source), read_place(self.target), self.length)


def card_move(text: str) -> CardMove | None:
    """Returns a move by its spots. None for a draw, an undo, an auto, and whatever a newer server adds."""
    try:
        move = read_move(text)
    except UnreadableMove:
        return None
    return None if move == DRAW else CardMove(spell_place(move.source), spell_place(move.target), move.length)


def foresee(game: Game, move: str) -> Cards:
    """Returns the table as it will be once the server has taken the move, or as it is if only the server can tell."""
    try:
        position = Position.from_game(game)
        for each in game.safe if move == "auto" else [move]:
            position = position.after(each)
    except (IllegalMove, ValueError):  # an undo, or the rules of a newer server
        return game
    waste = game.waste if move == STOCK else position.waste  # the card that is drawn is secret until the answer
    piles = [list(pile) for pile in position.tableau]
    return Layout(
        tableau=piles, foundations=position.foundations, stock=len(position.stock), waste=list(waste), moves=game.moves
    )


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
    if not (parsed := card_move(move)):
        return move
    run = name_run(capabilities, pile_at(cards, parsed.source)[-parsed.length :])
    if parsed.target == HOME:
        return f"{run} home"
    onto = pile_at(cards, parsed.target)
    return f"{run} onto {capabilities.card(onto[-1])}" if onto else f"{run} to an empty pile"


def keys_for(cards: Cards, move: str) -> str:
    if not (parsed := card_move(move)):
        return {"draw": "d", "undo": "z", "auto": "a"}.get(move, "")
    target = landing(cards, parsed)
    return f"{KEY_OF_SPOT.get(parsed.source, '')} {KEY_OF_SPOT.get(target, '')}"
