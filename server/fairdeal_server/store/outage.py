import logging
import time

from fairdeal_server.store.database import DatabaseDown

log = logging.getLogger(__name__)

QUIET_SECONDS = 10


class OutageLog:
    """Logs that the database is down, but not once for every request."""

    def __init__(self) -> None:
        self._quiet_until = 0.0

    def report(self, error: DatabaseDown) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            log.error("the database is unavailable", extra={"reason": str(error)})
