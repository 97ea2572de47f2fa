"""The server's way to the solver. Nothing here loads numba."""

from fairdeal_server.solver.pool.scheduling import SolverBusy, SolverPool
from fairdeal_server.solver.pool.worker import SolverFailed

__all__ = ["SolverBusy", "SolverFailed", "SolverPool"]
