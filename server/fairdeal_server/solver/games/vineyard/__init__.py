"""Vineyard."""

from fairdeal_server.rules.vineyard import Vineyard
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.levels import Levels
from fairdeal_server.solver.games.vineyard.space import VineyardSpace

SOLVER = GameSolver(Vineyard.name, VineyardSpace, Levels(medium=33, hard=40))
