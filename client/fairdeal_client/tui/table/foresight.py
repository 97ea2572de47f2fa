"""The table as it will be once the server has taken a move. The move is one that the server called legal."""

from functools import reduce

from msgspec.structs import replace

from fairdeal_client.tui.table.moves import (
    EMPTY_PILE,
    HOME,
    STOCK,
    WASTE,
    Cards,
    empty_piles,
    landing,
    pile_at,
    pile_spots,
    read_move,
)
from fairdeal_protocol.replies import Game
from fairdeal_protocol.rows import Layout


def foresee(game: Game, move: str) -> Cards:
    """The table as it is for any other move, and for an undo, which only the server can work out."""
    moves = game.safe if move == "auto" else [move] if _is_legal(game, move) else []
    cards: Cards = game
    return reduce(_after, moves, cards)


def _is_legal(game: Game, move: str) -> bool:
    if (card_move := read_move(move)) and card_move.target in empty_piles(game):
        return move.replace(f"-{card_move.target}", f"-{EMPTY_PILE}") in game.legal
    return move in game.legal


def _after(cards: Cards, move: str) -> Cards:
    if move == STOCK:
        return replace(cards, stock=max(0, cards.stock - 1))  # its card is secret until the answer
    if not (card_move := read_move(move)):
        return cards
    piles = {spot: list(pile_at(cards, spot)) for spot in (*pile_spots(cards), WASTE)}
    foundations = dict(cards.foundations)
    run = piles[card_move.source][-card_move.length :]
    del piles[card_move.source][-card_move.length :]
    if card_move.target == HOME:
        foundations[run[0][1:]] += 1
    else:
        piles[landing(cards, card_move)] += run
    waste = piles.pop(WASTE)
    return Layout(list(piles.values()), foundations, cards.stock, waste, cards.moves)
