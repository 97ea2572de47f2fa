"""Every game that the solver knows, by its variant's name."""

from fairdeal_server.solver.games import freecell, grandfather, klondike, vineyard

SOLVERS = {
    solver.variant: solver
    for solver in (vineyard.SOLVER, grandfather.SOLVER, grandfather.STRICT_SOLVER, freecell.SOLVER, klondike.SOLVER)
}
