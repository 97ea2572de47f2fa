from functools import partial

from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.league import making_divisions, titles
from fairdeal_server.features.league.champions import Champions
from fairdeal_server.features.league.days_off_routes import DaysOffRoutes
from fairdeal_server.features.league.seasons import Seasons
from fairdeal_server.features.league.standing import standing_route
from fairdeal_server.limits.background import stored_work
from fairdeal_server.play.record import DAILY


class League(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        calendar = features[Dailies].calendar
        self.routes = [
            *Seasons(context, calendar).routes,
            *Champions(context, calendar).routes,
            *DaysOffRoutes(context, calendar).routes,
            standing_route(context, calendar),
        ]
        long_work = partial(stored_work, context.store, context.throttle, subject=changes.DAYS)
        self.chores = [
            long_work(is_waiting=making_divisions.is_making, go_on=making_divisions.go_on),
            long_work(is_waiting=titles.is_deciding, go_on=titles.go_on),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.day_opened.subscribe(making_divisions.after_opening)
        hooks.games_finished[DAILY].subscribe(making_divisions.admit)
        hooks.result_restored[DAILY].subscribe(making_divisions.admit)
        hooks.clock_set_back.subscribe(making_divisions.forget_withdrawn_weeks)
        hooks.day_opened.subscribe(titles.close_periods)
        hooks.day_closed.subscribe(titles.close_periods)
        hooks.day_annulled.subscribe(titles.decide_after_annulment)
        hooks.result_voided[DAILY].subscribe(titles.decide_after_voiding)
        hooks.player_banned.subscribe(titles.decide_after_ban)
        hooks.player_erased.subscribe(titles.keep_without_name)
        hooks.clock_set_back.subscribe(titles.reopen_periods)
