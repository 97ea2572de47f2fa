"""All that a game's folder gives the rest of the solver."""

from typing import NamedTuple

from fairdeal_server.solver.games.blind_play import BlindPlay
from fairdeal_server.solver.games.levels import Levels
from fairdeal_server.solver.search.space import Space


class GameSolver(NamedTuple):
    variant: str
    space: type[Space]
    levels: Levels
    blind_play: BlindPlay | None = None  # for a game with hidden cards
