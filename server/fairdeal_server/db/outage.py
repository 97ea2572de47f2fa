"""Notices that the database is down or damaged, also when it just never answers."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import TypeVar

from fairdeal_server.db.database import Database, DatabaseDamaged, DatabaseDown, QueryFailed

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")

QUIET_SECONDS = 10  # an outage is logged, but not once for every request
DAMAGE_SECONDS = 60  # PostgreSQL can be mended while it runs, so its damage counts only for so long after it was met


class OutageWatch:
    def __init__(self, database: Database) -> None:
        self.patience_seconds: float = 12  # longer than either database waits for a lock
        self.writes_are_failing = False
        self.queries_are_failing = False
        self._database = database
        self._damage: tuple[str, float] | None = None
        self._quiet_until = self._damage_quiet_until = 0.0

    @property
    def damage(self) -> str | None:
        if self._database.damage:
            return str(self._database.damage)
        return self._damage[0] if self._damage and time.monotonic() < self._damage[1] else None

    def note_damage(self, damage: DatabaseDamaged) -> None:
        if not self.damage or time.monotonic() >= self._damage_quiet_until:
            self._damage_quiet_until = time.monotonic() + 10 * DAMAGE_SECONDS
            log.error("the database is damaged", extra={"database": str(self._database), "reason": str(damage)})
        self._damage = str(damage), time.monotonic() + DAMAGE_SECONDS

    async def awaited(self, transaction: Awaitable[Outcome]) -> Outcome:
        try:
            async with asyncio.timeout(self.patience_seconds):
                return await transaction
        except TimeoutError:
            self._database.cut_connections()
            raise self._logged(DatabaseDown(f"no answer in {self.patience_seconds} s")) from None
        except QueryFailed:
            self.queries_are_failing = True
            raise
        except DatabaseDamaged as damage:
            self.note_damage(damage)
            raise
        except DatabaseDown as error:
            raise self._logged(error) from None

    def _logged(self, error: DatabaseDown) -> DatabaseDown:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            log.error("the database is unavailable", extra={"reason": str(error)})
        return error
