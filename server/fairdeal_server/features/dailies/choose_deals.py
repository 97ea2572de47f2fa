"""Has the solver choose each day's deals, well before they are needed."""

import asyncio
import logging
from datetime import date, timedelta
from functools import partial

from fairdeal_server.clock import SECOND
from fairdeal_server.context import Context
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.features.dailies import days
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.play.record import DAILY
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

log = logging.getLogger(__name__)

RETRY_AFTER = 30 * SECOND


class DealChooser:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._choosing: SingleFlight[None] = SingleFlight()
        self._failed: dict[tuple[str, str], str] = {}  # why, by date and variant

    async def prepare(self, day: str, *, urgent: bool) -> bool:
        """Chooses the day's missing deals, and returns whether it has any.

        A variant that fails holds up no other, and is tried again the next time.

        While there is time, a deal is chosen anew if the settings now give its day another level.
        """
        settings = self._context.settings
        variants = await self._context.store.read(days.wanted_variants, settings, day)
        level = await self._context.store.read(days.wanted_level, settings, day)
        prepared = await self._context.store.read(days.prepared_levels, day)
        missing = [each for each in variants if each not in prepared or (prepared[each] != level and not urgent)]
        outcomes = await asyncio.gather(*(self._has_chosen(day, variant, level, urgent) for variant in missing))
        self._failed = {key: why for key, why in self._failed.items() if key[0] != day or key[1] in missing}
        failures = [
            f"No deal of {variant} was found for {date}: {why}" for (date, variant), why in self._failed.items()
        ]
        self._context.troubles.note("deals", min(failures, default=None))
        return any(outcomes) or len(missing) < len(variants)

    async def prepare_ahead(self, today: str) -> int | None:
        """Chooses the missing deals of today and the days ahead. If any has failed, returns when to try again."""
        self._failed = {key: why for key, why in self._failed.items() if key[0] >= today}
        for ahead in range(self._context.settings.days_ahead + 1):
            await self.prepare(str(date.fromisoformat(today) + timedelta(days=ahead)), urgent=not ahead)
        return self._context.now() + RETRY_AFTER if self._failed else None

    async def close(self) -> None:
        await self._choosing.cancel_all()

    async def _has_chosen(self, day: str, variant: str, level: str, urgent: bool) -> bool:
        try:
            await self._choosing.join((day, variant), partial(self._choose, day, variant, level, urgent))
        except (SolverBusy, SolverFailed) as failure:
            self._failed[day, variant] = str(failure)
            return False
        self._failed.pop((day, variant), None)
        return True

    async def _choose(self, day: str, variant: str, level: str, urgent: bool) -> None:
        store = self._context.store
        if urgent:
            log.info("searching for a winnable deal and its par", extra={"date": day, "variant": variant})
        seed = await store.write(days.seed_for, day, variant)
        wanted = Deal(DAILY, variant, seed, level, date=day)
        await store.write(days.add_daily, await stored_deals.choose(self._context.solver, wanted, urgent=urgent))
