from functools import partial

from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.leaderboards import annulment, careers, player_rows, recounts, results, streak_checkpoints
from fairdeal_server.features.leaderboards.archives import Archives
from fairdeal_server.features.leaderboards.boards import Boards
from fairdeal_server.features.leaderboards.outcomes import Outcomes
from fairdeal_server.features.leaderboards.profiles import Profiles
from fairdeal_server.features.leaderboards.sharing import Sharing
from fairdeal_server.features.leaderboards.streaks import streaks_route
from fairdeal_server.features.leaderboards.winners import winners_route
from fairdeal_server.limits.background import stored_work
from fairdeal_server.play.record import DAILY


class Leaderboards(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        games = features[Games]
        dailies = features[Dailies]
        self._publisher = context.publisher
        self.routes = [
            *Boards(context, dailies.calendar).routes,
            *Profiles(context, dailies.calendar).routes,
            *Archives(context, dailies.access, games.cache).routes,
            *Sharing(context, games, dailies.calendar).routes,
            *Outcomes(context, games, dailies.calendar).routes,
            streaks_route(context, dailies.calendar),
            winners_route(context, dailies.calendar),
        ]
        store, throttle = context.store, context.throttle
        self.chores = [
            stored_work(store, throttle, is_waiting=recounts.is_recounting, go_on=recounts.go_on, subject=changes.DAYS)
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.games_finished[DAILY].subscribe(results.record)
        hooks.result_voided[DAILY].subscribe(results.recount_after_voiding)
        hooks.game_set_aside.subscribe(results.remove_game)
        hooks.result_restored[DAILY].subscribe(results.record)
        hooks.day_withdrawn.subscribe(results.remove_day)
        for checkpoints in (streak_checkpoints, careers):
            hooks.result_voided[DAILY].subscribe(checkpoints.forget_game)
            hooks.game_set_aside.subscribe(checkpoints.forget_game)
            hooks.game_restored.subscribe(checkpoints.forget_game)
            hooks.day_withdrawn.subscribe(checkpoints.forget_day)
        hooks.day_opened.subscribe(recounts.after_opening)
        hooks.day_withdrawn.subscribe(recounts.before_withdrawal)
        hooks.day_closed_early.subscribe(partial(annulment.annul, hooks))
        hooks.player_renamed.subscribe(player_rows.announce_player)
        hooks.player_banned.subscribe(player_rows.hide_or_show)
        hooks.player_erased.subscribe(player_rows.remove)

    async def on_change(self, changed: Changes) -> None:
        if changed.include(changes.BOARDS):
            self._publisher.touch_all(changes.board_subject(""))
