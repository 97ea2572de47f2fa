"""Klondike. The search knows every card. The simulated players, and so the levels and the reviews, don't."""

from fairdeal_rules.klondike import Klondike
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.klondike.careful import KlondikeBlindPlay
from fairdeal_server.solver.games.klondike.crowd import outcomes
from fairdeal_server.solver.games.klondike.levels import BlindLevels
from fairdeal_server.solver.games.klondike.space import KlondikeSpace

SOLVER = GameSolver(Klondike.name, KlondikeSpace, BlindLevels(outcomes), KlondikeBlindPlay())
