"""Each account's share of the server, which holds however many connections it opens.

A request pays its route's cost beforehand. What only shows later, a long reply or a long log, is paid afterwards, and
may leave a debt that the next request has to wait out.
"""

import asyncio
from collections.abc import Hashable
from contextvars import ContextVar

from msgspec import Struct

from fairdeal_server.clock import Clock
from fairdeal_server.limits.rate_limits import Bucket
from fairdeal_server.settings import Limits

# What counts as one more request. Each takes about as long as a small one does.
REPLY_BYTES = 16_384
ENTRIES_READ = 1000
ENTRIES_REPLAYED = 200
ROWS_SKIPPED = 5000
DAILIES_READ = 100  # for a streak or a profile

AT_ONCE = 2  # requests of one account. That is fewer than there are reading threads.
SLOW_AT_ONCE = 8  # Slow requests have turns of their own.


class Bill(Struct, gc=False):
    """What one request has run up."""

    requests: float = 0


current_bill: ContextVar[Bill | None] = ContextVar("current_bill", default=None)


def charge(requests: float) -> None:
    """Adds to the bill of the request that is being answered. Chores and pushes pay nothing."""
    if bill := current_bill.get():
        bill.requests += requests


class Allowance:
    def __init__(self, bucket: Bucket) -> None:
        self.bucket = bucket
        self.turns = asyncio.Semaphore(AT_ONCE)
        self.slow_turns = asyncio.Semaphore(SLOW_AT_ONCE)
        self.pending = 0  # the requests that have a turn, or wait for one

    def is_idle(self, now: int) -> bool:
        return not self.pending and self.bucket.is_idle(now)


class Allowances:
    def __init__(self, limits: Limits, now: Clock) -> None:
        self._limits = limits
        self._now = now
        self._by_payer: dict[Hashable, Allowance] = {}
        self._sweep_at_size = 1024

    def new(self) -> Allowance:
        return Allowance(Bucket(self._limits.request_burst, self._limits.requests_per_second / 1000, self._now()))

    def of(self, payer: Hashable) -> Allowance:
        if allowance := self._by_payer.get(payer):
            return allowance
        if len(self._by_payer) >= self._sweep_at_size:
            now, kept = self._now(), self._by_payer.items()
            self._by_payer = {key: each for key, each in kept if not each.is_idle(now)}
            self._sweep_at_size = 2 * len(self._by_payer) + 1024
        return self._by_payer.setdefault(payer, self.new())
