"""Tells the organiser of a proxy that `trusted_proxies` lacks, as all players behind it count as one address."""

from fairdeal_server.clock import HOUR
from fairdeal_server.context import Context
from fairdeal_server.core.chores import Chore

LASTS = HOUR  # after the proxy's last request


class ProxyTrouble:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._ends_ms = 0
        self.chore = Chore(self._end_if_due, pause_seconds=1)

    def note(self, address: str) -> None:
        message = f"Requests come through a proxy at {address}, so the limits count all of its players as one"
        self._context.troubles.note("proxy", message)
        self._ends_ms = self._context.now() + LASTS
        self.chore.wake()

    async def _end_if_due(self) -> int | None:
        if self._context.now() < self._ends_ms:
            return self._ends_ms
        self._context.troubles.note("proxy", None)
        return None
