"""Keeps each player to their share of the solver."""

from collections.abc import Iterator
from contextlib import contextmanager

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import MINUTE, Clock
from fairdeal_server.core.rate_limits import Throttle
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.settings import UNLIMITED, Settings

SEARCHES_AT_ONCE = 2  # for one player, so that nobody fills the queue


class SolverShares:
    def __init__(self, settings: Settings, now: Clock) -> None:
        self._rate = Throttle(
            now, settings.limits_in_force.solver_requests_per_minute, MINUTE, "The solver needs a rest"
        )
        self._most = SEARCHES_AT_ONCE if settings.rate_limits else UNLIMITED
        self._running: list[int] = []

    @contextmanager
    def one_for(self, player_id: int) -> Iterator[None]:
        if self._running.count(player_id) >= self._most:
            raise Refusal(ErrorCode.RATE_LIMITED, "The solver is still at work on your last request", 1000)
        self._rate.take(player_id)
        self._running.append(player_id)
        try:
            yield
        finally:
            self._running.remove(player_id)
