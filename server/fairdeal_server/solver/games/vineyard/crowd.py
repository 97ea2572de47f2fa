"""Rates a Vineyard deal by how many of a crowd of simulated, short-sighted players win it."""

from collections.abc import Iterator, Mapping

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.vineyard import crowd_kernels as player
from fairdeal_server.solver.games.vineyard.space import VineyardSpace
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.kernels.chance import random_words
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW

# The least and the most of each trait. They are wide, so that a rating rests on no one taste. A draw below 0
# counts as 0, so that some players don't notice that thing at all.
TASTES = {
    player.IN_PLAY: (10, 100),
    player.PILES: (20, 140),
    player.ABOVE_LOWER: (-20, 70),
    player.ON_LOWER: (-15, 50),
    player.ABOVE_OWN_SUIT: (-20, 25),
    player.COVER: (3, 30),
    player.SIGHT: (80, 120),
    player.PATIENCE: (3, 8),
}


def draw_crowd(name: str, size: int, tastes: Mapping[int, tuple[int, int]] = TASTES) -> Words:
    """Returns simulated players, one a row. The name is the seed."""
    crowd = random_words(f"crowd {name}", size, player.TRAITS)
    for trait, (least, most) in tastes.items():
        crowd[:, trait] = np.maximum(least + crowd[:, trait] % (most - least + 1), 0)
    return crowd


CROWD = draw_crowd("raters", 100)  # a hundred, so that its wins are a percentage


def outcomes(variant: Variant, start: Layout, crowd: Words = CROWD) -> Iterator[bool]:
    """Yields whether each player wins. Each plays only when asked for."""
    space = VineyardSpace(variant, start)
    for move in space.safe_moves(start):
        start = start.after(move)
    states, children = np.zeros((player.STATES, COLUMNS), np.int64), np.empty((space.most_moves, COLUMNS), np.int64)
    table, heap = np.empty(player.SLOTS, np.int64), np.empty(player.STATES, np.int64)
    states[0, LOW], states[0, HIGH] = space.encode(start)
    for traits in crowd:
        yield start.home == CARDS or player.wins(
            traits, space.supports, len(start.tableau), states, children, table, heap
        )
