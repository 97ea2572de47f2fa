"""Tvete's Grandfather, free or strict."""

from fairdeal_rules.grandfather import Grandfather, StrictGrandfather
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.grandfather.blind_play import GrandfatherBlindPlay
from fairdeal_server.solver.games.grandfather.levels import RewardingLevels
from fairdeal_server.solver.games.grandfather.space import GrandfatherSpace
from fairdeal_server.solver.games.levels import LevelsByPar

SOLVER = GameSolver(Grandfather.name, GrandfatherSpace, RewardingLevels(medium=10, hard=12), GrandfatherBlindPlay())
STRICT_SOLVER = GameSolver(
    StrictGrandfather.name, GrandfatherSpace, LevelsByPar(medium=37, hard=41), GrandfatherBlindPlay()
)
