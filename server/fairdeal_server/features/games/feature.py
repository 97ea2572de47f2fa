from fairdeal_server import metrics
from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.db.changes import Changes
from fairdeal_server.features.games import set_aside, stored_games
from fairdeal_server.features.games.access import GameAccess
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.going_back import GoingBack
from fairdeal_server.features.games.lessons import lesson_route
from fairdeal_server.features.games.playing import Playing
from fairdeal_server.features.games.retrying import Retrying
from fairdeal_server.features.games.spectating import Spectating
from fairdeal_server.features.games.starting import Starter
from fairdeal_server.features.games.timeouts import Timeouts

IDLE_GAME_SECONDS = 120  # a game leaves the cache after one to two of these without a move


class Games(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        self._context = context
        self.cache = cache = GameCache(context)
        self.access = GameAccess(context, cache)
        self.starter = Starter(context, cache)
        self.routes = [
            lesson_route(context),
            *Playing(context, cache, self.access).routes,
            *GoingBack(context, cache, self.access).routes,
            *Spectating(context, cache, self.access).routes,
            *Retrying(context, cache, self.access, self.starter).routes,
        ]
        timeouts = Timeouts(context, cache)
        self.chores = [
            Chore(timeouts.end_overdue_dailies, subjects=[changes.ANYTHING]),
            Chore(timeouts.end_other_overdue_games, subjects=[changes.ANYTHING]),
            Chore(self._forget_idle, longest_sleep_seconds=IDLE_GAME_SECONDS),
            Chore(self._report_set_aside, subjects=[set_aside.SUBJECT]),
        ]
        metrics.CACHED_GAMES.set_function(cache.__len__)

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.clock_set_back.subscribe(stored_games.set_clocks_back)

    async def on_change(self, changed: Changes) -> None:
        if changed.include(changes.GAMES):
            self.cache.forget()
        elif player_ids := changed.player_ids:
            self.cache.forget(player_ids)
        if changed.include(set_aside.SUBJECT):
            self.cache.unplayable.clear()

    async def _report_set_aside(self) -> None:
        store = self._context.store
        metrics.GAMES_SET_ASIDE.set(await store.read(set_aside.count))
        self._context.troubles.note("set_aside", await store.read(set_aside.trouble, self._context.now.trusted()))

    async def _forget_idle(self) -> None:
        self.cache.forget_idle()
