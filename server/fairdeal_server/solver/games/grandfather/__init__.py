"""Tvete's Grandfather, free or strict."""

from fairdeal_server.rules.grandfather import Grandfather, StrictGrandfather
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.grandfather.space import GrandfatherSpace
from fairdeal_server.solver.games.levels import Levels

SOLVER = GameSolver(Grandfather.name, GrandfatherSpace, Levels(medium=10, hard=12))
STRICT_SOLVER = GameSolver(StrictGrandfather.name, GrandfatherSpace, Levels(medium=37, hard=41))
