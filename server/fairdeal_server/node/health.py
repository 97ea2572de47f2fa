"""Whether this node can serve players, and the watch that it keeps on its database and its workers."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress

from sqlalchemy import Connection, text

from fairdeal_server.clock import MINUTE
from fairdeal_server.core.chores import Chores
from fairdeal_server.db.database import DatabaseDamaged, DatabaseDown, StoreError
from fairdeal_server.db.store import Store
from fairdeal_server.node.server_clock import ServerClock
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.solver.pool import SolverPool

log = logging.getLogger(__name__)

ANSWER_SECONDS = 2
FIRST_CHECK_SECONDS = 2  # a start waits this long for the check of a SQLite file. A large one's goes on beside play
CHECK_SHARE = 0.001  # of the time is spent on checking it
LEAST_REST_SECONDS = 30
DEATHS_COUNT_FOR = 10 * MINUTE

DAMAGED = "The database is damaged. The server's log says how to restore it"
UNAVAILABLE = "The database is unavailable"
FAILING = "The database refuses the server's queries. The server's log says why"


class Health:
    def __init__(self, store: Store, clock: ServerClock, solver: SolverPool, troubles: Troubles) -> None:
        self._store = store
        self._clock = clock
        self._solver = solver
        self._troubles = troubles
        self._deaths: deque[int] = deque()  # by the monotonic clock
        self._deaths_seen = 0
        self._check_seconds = 0.0
        self._was_checked = asyncio.Event()

    async def start(self, chores: Chores) -> None:
        if self._store.database.file:
            chores.repeat(self.check_file, self._rest)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._was_checked.wait(), FIRST_CHECK_SECONDS)
        else:
            chores.every(0.25, self._free_writes)
        chores.every(1, self.look)

    async def problem(self) -> str | None:
        """Returns why the database can't serve players, in words that anyone may read."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._store.try_out()
        except DatabaseDamaged:
            return DAMAGED
        except (DatabaseDown, TimeoutError):
            return UNAVAILABLE
        except StoreError:
            return FAILING
        return DAMAGED if self._store.outage.damage else None

    async def look(self) -> None:
        now, deaths = self._clock.monotonic(), self._solver.deaths()
        self._deaths.extend([now] * (deaths - self._deaths_seen))
        self._deaths_seen = deaths
        while self._deaths and self._deaths[0] <= now - DEATHS_COUNT_FOR:
            self._deaths.popleft()
        dying = f"Solver workers that died in the last ten minutes: {len(self._deaths)}. Is the machine out of memory?"
        self._troubles.note("workers", dying if self._deaths else None)
        self.note_damage()

    def note_damage(self) -> None:
        damage = self._store.outage.damage
        self._troubles.note("damage", damage and f"Can't use the database {self._store.database}. {damage}")

    async def check_file(self) -> None:
        began = time.perf_counter()
        try:
            await self._store.check_file()
        finally:
            self._check_seconds = time.perf_counter() - began
            self._was_checked.set()
            self.note_damage()

    async def _rest(self) -> None:
        await asyncio.sleep(max(LEAST_REST_SECONDS, self._check_seconds / CHECK_SHARE))

    async def _free_writes(self) -> None:
        if self._store.has_slow_write() and await self._store.read(end_frozen_writers):
            log.warning("a node or a command froze while it held a lock, and has been cut off")


SILENT_SECONDS = 3.5  # since it last sent a statement
# That statement may have waited for a lock, perhaps one of the same frozen node's. Its answer must lie this long too.
UNHEEDED_SECONDS = 0.5

_END = text(
    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user"
    " AND application_name IN ('fairdeal', 'fairdeal-command') AND wait_event_type = 'Client'"
    " AND query_start < clock_timestamp() - make_interval(secs => :silent)"
    " AND state_change < clock_timestamp() - make_interval(secs => :unheeded)"
    " AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')"
)


def end_frozen_writers(connection: Connection) -> bool:
    """Cuts off every frozen writer, and returns whether there was any.

    Its transaction, of which it had acknowledged nothing, is rolled back. No timeout of PostgreSQL's own would do:
    none runs while it waits for the rest of a batch of statements.
    """
    return bool(connection.execute(_END, {"silent": SILENT_SECONDS, "unheeded": UNHEEDED_SECONDS}).scalar_one())
