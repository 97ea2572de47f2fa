"""Vineyard."""

from fairdeal_rules.vineyard import Vineyard
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.levels_by_wins import LevelsByWins
from fairdeal_server.solver.games.vineyard.crowd import outcomes
from fairdeal_server.solver.games.vineyard.space import VineyardSpace

SOLVER = GameSolver(Vineyard.name, VineyardSpace, LevelsByWins(outcomes))
