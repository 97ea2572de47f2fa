"""Has the solver choose each day's deals, well before they are needed."""

import asyncio
import logging
from datetime import date, timedelta
from functools import partial

from fairdeal_server.core.context import Context
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.features.dailies import days
from fairdeal_server.rules.shuffles import daily_seed

log = logging.getLogger(__name__)


class DealChooser:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._choosing: SingleFlight[None] = SingleFlight()

    async def prepare(self, day: str, *, urgent: bool) -> None:
        prepared = await self._context.store.read(days.prepared_variants, day)
        missing = [variant for variant in self._context.settings.variants if variant not in prepared]
        await asyncio.gather(
            *(self._choosing.join((day, variant), partial(self._choose, day, variant, urgent)) for variant in missing)
        )

    async def prepare_ahead(self, today: str) -> None:
        for ahead in range(1, self._context.settings.days_ahead + 1):
            await self.prepare(str(date.fromisoformat(today) + timedelta(days=ahead)), urgent=False)

    async def close(self) -> None:
        await self._choosing.cancel_all()

    async def _choose(self, day: str, variant: str, urgent: bool) -> None:
        store = self._context.store
        if urgent:
            log.info("searching for a winnable deal and its par", extra={"date": day, "variant": variant})
        seed = daily_seed(await store.write(days.secret), variant, day)
        deal = await self._context.solver.choose_daily(variant, seed, date.fromisoformat(day).weekday(), urgent=urgent)
        daily = days.Daily(day, variant, seed, deal.candidate, deal.cards, deal.line, deal.proven, deal.difficulty)
        await store.write(days.add_daily, daily)
