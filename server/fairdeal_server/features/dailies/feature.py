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
from fairdeal_server.settings import Settings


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
            Chore(0.25, calendar.open_today),
            Chore(0.5, self.closing.close_due),
            Chore(30, self.prepare_ahead),
            Chore(2, self._prepare_for_new_levels),
        ]
        self._has_new_levels = False
        context.live_settings.subscribe(self._take_settings)

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(partial(withdraw_false_days, hooks))

    async def prepare_ahead(self) -> None:
        await self._chooser.prepare_ahead((await self.calendar.open_today()).date)

    def _take_settings(self, old: Settings, new: Settings) -> None:
        self._has_new_levels |= (old.level, old.rest_days) != (new.level, new.rest_days)

    async def _prepare_for_new_levels(self) -> None:
        """Prepares deals as soon as the levels have changed, as midnight may be near."""
        if self._has_new_levels:
            self._has_new_levels = False
            await self.prepare_ahead()

    async def on_change(self, changed: Changes) -> None:
        if changed.include(changes.DAYS):
            await self.calendar.refresh()

    async def close(self) -> None:
        await self.calendar.close()
        await self._chooser.close()


async def _solution(visitor: Visitor, request: requests.Solution, found: DayAndDeal) -> replies.Replay:
    return par_replay(found.daily)
