from functools import partial

from fairdeal_protocol import requests
from fairdeal_server.core.change_listener import Changes
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.route import Route
from fairdeal_server.db import changes
from fairdeal_server.features.dailies.access import DayAccess
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.choose_deals import DealChooser
from fairdeal_server.features.dailies.closing import Closing
from fairdeal_server.features.dailies.contest import DailyContest
from fairdeal_server.features.dailies.solution import solution
from fairdeal_server.features.dailies.starting import Starting
from fairdeal_server.features.dailies.today import DayLists
from fairdeal_server.features.dailies.withdrawal import withdraw_false_days
from fairdeal_server.features.games.feature import Games


class Dailies(Feature):
    def __init__(self, context: Context, games: Games) -> None:
        self._chooser = DealChooser(context)
        self.calendar = calendar = Calendar(context, self._chooser)
        self.access = DayAccess(context, calendar)
        games.contests.add(DailyContest(context, calendar))
        self.routes = [
            *DayLists(context, calendar, games.cache).routes,
            *Starting(context, calendar, games.starter).routes,
            Route(requests.Solution, self.access.reader_of_closed, solution),
        ]
        self.closing = Closing(context)
        self.chores = [
            Chore(0.25, calendar.open_today),
            Chore(0.5, self.closing.close_due),
            Chore(30, self.prepare_ahead),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(partial(withdraw_false_days, hooks))

    async def prepare_ahead(self) -> None:
        await self._chooser.prepare_ahead((await self.calendar.open_today()).date)

    async def take_in(self, changed: Changes) -> None:
        if changed.include(changes.DAYS):
            await self.calendar.refresh()

    async def close(self) -> None:
        await self.calendar.close()
        await self._chooser.close()
