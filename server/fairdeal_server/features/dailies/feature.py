from functools import partial

from fairdeal_protocol import replies, requests
from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.route import Route
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.features.dailies.calendar import Calendar, DayAccess
from fairdeal_server.features.dailies.choose_deals import DealChooser
from fairdeal_server.features.dailies.closing import Closing
from fairdeal_server.features.dailies.days import DayAndDeal
from fairdeal_server.features.dailies.starting import Starting
from fairdeal_server.features.dailies.today import DayLists
from fairdeal_server.features.dailies.withdrawal import withdraw_false_days
from fairdeal_server.features.deals.archives import par_replay
from fairdeal_server.features.games.feature import Games
from fairdeal_server.settings import stored_settings


class Dailies(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        games = features[Games]
        self._chooser = DealChooser(context)
        self.calendar = calendar = Calendar(context, self._chooser)
        self.access = DayAccess(context, calendar)
        self.routes = [
            *DayLists(context, calendar, games.cache).routes,
            *Starting(context, calendar, games.starter).routes,
            Route(requests.Solution, self.access.reader_of_closed, _solution),
        ]
        self.closing = Closing(context)
        self.chores = [
            Chore(self._keep_a_day_open, subjects=[changes.DAYS], pause_seconds=0.25),
            Chore(self.closing.close_due, subjects=[changes.DAYS]),
            Chore(
                self.prepare_ahead,
                subjects=[changes.DAYS, stored_settings.SUBJECT],
                pause_seconds=2,
                waits_for_solver=True,
            ),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(partial(withdraw_false_days, hooks))

    async def prepare_ahead(self) -> int | None:
        return await self._chooser.prepare_ahead((await self.calendar.open_today()).date)

    async def _keep_a_day_open(self) -> int:
        return (await self.calendar.open_today()).ends_ms

    async def on_change(self, changed: Changes) -> None:
        if changed.include(changes.DAYS):
            await self.calendar.refresh()

    async def close(self) -> None:
        await self.calendar.close()
        await self._chooser.close()


async def _solution(visitor: Visitor, request: requests.Solution, found: DayAndDeal) -> replies.Replay:
    return par_replay(found.daily)
