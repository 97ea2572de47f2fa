"""Rates a Klondike deal by how many of a crowd of simulated players win it, none of whom sees a hidden card."""

from collections.abc import Mapping

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.klondike import player_kernels as player
from fairdeal_server.solver.games.klondike.player_kernels import HOME, ROW, SIZE, TALON, UNDER
from fairdeal_server.solver.search.kernels.card_sets import Words
from fairdeal_server.solver.search.kernels.chance import random_words
from fairdeal_server.solver.search.space import NUMBER

# The least and the most of each trait. They are wide, so that a rating rests on no one taste.
TASTES = {
    player.TURN_UP: (40, 120),
    player.DEPTH: (-4, 14),
    player.SEND_HOME: (0, 90),
    player.IMBALANCE: (0, 25),
    player.BUILD: (-20, 50),
    player.BUILD_RANK: (0, 5),
    player.MAKES_PLACE: (10, 80),
    player.EMPTY_FOR_KING: (10, 80),
    player.SPLIT: (-40, 20),
    player.DOUBT: (5, 35),
}


def draw_crowd(name: str, size: int, tastes: Mapping[int, tuple[int, int]] = TASTES) -> Words:
    """Returns simulated players, one a row. The name is the seed."""
    crowd = random_words(f"klondike crowd {name}", size, player.TRAITS)
    for trait, (least, most) in tastes.items():
        crowd[:, trait] = least + crowd[:, trait] % (most - least + 1)
    return crowd


CROWD = draw_crowd("raters", 100)


def table_of(position: Layout) -> Words:
    table = np.zeros((HOME + 1, ROW), np.int64)
    rows = [*zip(position.face_down, position.tableau, strict=True), (position.waste, position.stock)]
    assert len(rows) == TALON + 1
    for row, (under, rest) in enumerate(rows):
        table[row, : len(under + rest)] = [NUMBER[card] for card in under + rest]
        table[row, SIZE], table[row, UNDER] = len(under + rest), len(under)
    table[HOME, :4] = position.foundations
    return table


def moves_to_win(start: Layout, crowd: Words = CROWD) -> Words:
    """Returns how many moves each player takes to win, or -1."""
    moves = np.empty(len(crowd), np.int64)
    player.play_out(crowd, np.tile(table_of(start), (len(crowd), 1, 1)), start.is_stock_known, moves)
    return moves


def outcomes(variant: Variant, start: Layout, crowd: Words = CROWD) -> list[bool]:
    return [bool(moves >= 0) for moves in moves_to_win(start, crowd)]
