from dataclasses import dataclass

from fairdeal_server.clock import Clock
from fairdeal_server.db.store import Store
from fairdeal_server.settings import Limits, Settings
from fairdeal_server.solver.pool import SolverPool


@dataclass(frozen=True, slots=True)
class Context:
    """What every service works with."""

    settings: Settings
    limits: Limits
    now: Clock
    store: Store
    solver: SolverPool
