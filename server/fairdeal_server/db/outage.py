"""Notices that the database is down, also when it just never answers."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import TypeVar

from fairdeal_server.db.database import Database, DatabaseDown

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")

QUIET_SECONDS = 10  # an outage is logged, but not once for every request


class OutageWatch:
    def __init__(self, database: Database) -> None:
        self.patience_seconds: float = 12  # longer than either database waits for a lock
        self.writes_are_failing = False
        self._database = database
        self._quiet_until = 0.0

    async def awaited(self, transaction: Awaitable[Outcome]) -> Outcome:
        try:
            async with asyncio.timeout(self.patience_seconds):
                return await transaction
        except TimeoutError:
            self._database.cut_connections()
            raise self._logged(DatabaseDown(f"no answer in {self.patience_seconds} s")) from None
        except DatabaseDown as error:
            raise self._logged(error) from None

    def _logged(self, error: DatabaseDown) -> DatabaseDown:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            log.error("the database is unavailable", extra={"reason": str(error)})
        return error
