"""Faults of the clock, and days that pass. Each puts the clock right again before it ends."""

import asyncio
from collections.abc import Callable
from random import Random

from sqlalchemy import Connection, delete, exists

from fairdeal_server.clock import DAY, to_datetime
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.dailies import days
from fairdeal_server.settings import Settings
from tests.fault_run.balancer import Balancer
from tests.fault_run.false_clock import FalseClock
from tests.support.server import plant_dailies

LOOK_SECONDS = 0.05


class ClockFaults:
    def __init__(self, clock: FalseClock, balancer: Balancer, database: Database, random: Random) -> None:
        self.problems: list[str] = []
        self._clock = clock
        self._balancer = balancer
        self._database = database
        self._random = random

    async def jump_ahead_and_back(self) -> None:
        today, ahead = self._date(), self._random.randrange(400, 800)
        await self._plant(ahead)
        self._clock.step(days=ahead)
        await self._until(lambda connection: _newest_date(connection) == self._date())
        await self._balancer.let_them_play(self._random)
        self._clock.step(days=-ahead)
        await self._until(lambda connection: _newest_date(connection) == today)
        with self._database.reading() as connection:
            if (day := days.find(connection, today)) and day.closed:
                self.problems.append(f"{today} was closed by a jump of the clock")

    async def step_back_and_ahead(self) -> None:
        minutes = self._random.choice((1, 10, 50, 100_000))
        self._clock.step(minutes=-minutes)
        await self._balancer.let_them_play(self._random)
        self._clock.step(minutes=minutes)

    async def pass_a_day(self) -> None:
        """Ends once every earlier day has closed."""
        await self._plant(1)
        self._clock.skip(days=1)
        await self._until(
            lambda connection: _newest_date(connection) == self._date() and not days.due(connection, self._clock.now())
        )

    def _date(self) -> str:
        return str(to_datetime(self._clock.now()).date())

    async def _plant(self, days_ahead: int) -> None:
        moment = self._clock.now() + days_ahead * DAY
        await asyncio.to_thread(self._drop_prepared_deals)
        await asyncio.to_thread(plant_dailies, self._database, Settings().variants, moment)

    def _drop_prepared_deals(self) -> None:
        """A node may have had its solver choose for a false day as that was withdrawn. No player knows such a deal."""
        has_opened = exists().where(tables.days.c.date == tables.deals.c.date)
        with self._database.writing() as connection:
            connection.execute(delete(tables.deals).where(tables.deals.c.date.is_not(None), ~has_opened))

    async def _until(self, condition: Callable[[Connection], bool]) -> None:
        while True:
            with self._database.reading() as connection:
                if condition(connection):
                    return
            await asyncio.sleep(LOOK_SECONDS)


def _newest_date(connection: Connection) -> str | None:
    day = days.latest(connection)
    return day.date if day else None
