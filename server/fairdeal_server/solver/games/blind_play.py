"""What a game with hidden cards gives the reviews and the flags: play that sees only what a player sees."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from fairdeal_rules.cards import Card
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import Move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.search.kernels.card_sets import Words

NOISE = 4  # So many standard errors are taken off a choice's cost before it is called a mistake.


class Mistake(NamedTuple):
    average_cost: float
    better: str


class BlindPlay(ABC):
    @abstractmethod
    def mistake_in(self, variant: Variant, position: Layout, move: Move, unseen: Collection[Card]) -> Mistake | None:
        """Returns the mistake in a choice, if any. `unseen` are the cards that its player had never seen.

        The same choice always gets the same answer, wherever those cards lie.
        """

    @abstractmethod
    def rival_lines(self, variant: Variant, start: Layout) -> list[Line | None]:
        """Returns the games of several careful simulated players, with None for a loss."""


def confirmed_mistake(costs: Words, better: str, margin: float) -> Mistake | None:
    """Takes what a choice cost against a better one on each reshuffle. It is a mistake if that clears the margin."""
    mean, error = float(costs.mean()), float(costs.std(ddof=1) / np.sqrt(len(costs)))
    return Mistake(round(mean, 1), better) if mean - NOISE * error >= margin else None
