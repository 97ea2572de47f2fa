"""Has the solver examine ranked wins, a few at a time, soon after they finish."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.features.analysis import evidence_queue, flags
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.play.record import GameInfo
from fairdeal_server.scoring.findings import Findings
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25


class Examiner:
    def __init__(self, context: Context, games: Games) -> None:
        self._context = context
        self._store = context.store
        self._games = games
        self._working: SingleFlight[int | None] = SingleFlight()

    async def examine_due(self) -> int | None:
        """Examines the games that are due, and returns when the next one is."""
        return await self._working.join(None, self._work)

    async def finish_day(self, date: str) -> None:
        """Waits until the day's games have been weighed, by this node or another. The caller limits the wait."""
        while await self._store.read(evidence_queue.has_any_of_day, date):
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self.examine_due()
                    if await self._store.read(evidence_queue.has_any_of_day, date):
                        await asyncio.sleep(_POLL_SECONDS)

    async def close(self) -> None:
        await self._working.cancel_all()

    async def _work(self) -> int | None:
        while True:
            due_ms = await self._store.read(evidence_queue.next_due_ms)
            now = self._context.now.trusted()
            if due_ms is None or due_ms > now:
                return due_ms
            game_ids = await self._store.write(evidence_queue.take, now)
            if game_ids and not await self._examine_all(game_ids):
                return evidence_queue.AT_ONCE

    async def _examine_all(self, game_ids: Sequence[int]) -> bool:
        """Examines the games, and stores the findings in one commit.

        Returns false if the solver has more urgent work than it can take.
        """
        found: list[tuple[GameInfo, Findings]] = []
        failed, postponed = [], []
        async with self._context.throttle.slice():
            games = await self._games.cache.with_logs(game_ids)
        for stored in games:
            try:
                if findings := await self._examine(stored):
                    found.append((stored.info, findings))
            except SolverBusy:
                postponed.append(stored.info.id)
            except DatabaseDown:
                raise
            except Exception as failure:
                is_expected = isinstance(failure, SolverFailed | Refusal)
                log.warning("a game couldn't be examined", extra={"game": stored.info.id}, exc_info=not is_expected)
                failed.append(stored.info.id)
        now = self._context.now.trusted()

        def save(connection: Connection) -> None:
            for info, findings in found:
                flags.save(connection, info, findings)
            for game_id in failed:
                evidence_queue.note_failure(connection, game_id, now)
            if postponed:
                evidence_queue.set_due(connection, postponed, evidence_queue.AT_ONCE)
            evidence_queue.set_due(connection, list(set(game_ids).difference(failed, postponed)), due_ms=None)

        await self._store.write(save)
        return not postponed

    async def _examine(self, stored: StoredGame) -> Findings | None:
        info = stored.info
        if info.is_set_aside or not (par_line := await self._store.read(stored_deals.par_line, info)):
            return None
        findings = await self._context.solver.examine(info.variant, info.cards, tuple(stored.log), par_line)
        return findings.timed(stored.log_times_ms)
