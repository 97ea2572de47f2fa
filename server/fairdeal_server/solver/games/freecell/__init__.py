"""FreeCell. To the solver it is Vineyard with cells, and it builds on that game's kernels."""

from fairdeal_rules.freecell import FreeCell
from fairdeal_server.solver.games.freecell.crowd import outcomes
from fairdeal_server.solver.games.freecell.space import FreeCellSpace
from fairdeal_server.solver.games.game_solver import GameSolver
from fairdeal_server.solver.games.levels_by_wins import LevelsByWins

SOLVER = GameSolver(FreeCell.name, FreeCellSpace, LevelsByWins(outcomes))
