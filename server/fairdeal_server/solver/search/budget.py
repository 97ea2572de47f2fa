"""How much work a search may do."""

import math
import time


class Budget:
    """Positions to look at, and seconds of CPU. A budget in positions alone gives the same answer on any machine."""

    def __init__(self, positions: float = math.inf, seconds: float = math.inf) -> None:
        self.used = 0
        self._positions = positions
        self._deadline = time.process_time() + seconds
        self._whole: Budget | None = None

    def part(self, positions: float = math.inf, share: float = 1) -> "Budget":
        """Returns a budget of at most `positions`, and `share` of what is left. What it uses is used here too."""
        positions = min(positions, (self._positions - self.used) * share)
        part = Budget(positions, (self._deadline - time.process_time()) * share)
        part._whole = self
        return part

    def spend(self, positions: int) -> None:
        self.used += positions
        if self._whole:
            self._whole.spend(positions)

    @property
    def is_spent(self) -> bool:
        return self.used >= self._positions or time.process_time() >= self._deadline
