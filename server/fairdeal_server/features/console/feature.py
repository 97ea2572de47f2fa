from fairdeal_server.context import Context, Feature
from fairdeal_server.core import organiser_log
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.console import (
    charts,
    clubs,
    days,
    health,
    invitations,
    log,
    players,
    results,
    settings,
    tournaments,
)
from fairdeal_server.features.games.feature import Games
from fairdeal_server.settings.live import LiveSettings


class Console(Feature):
    def __init__(self, context: Context, games: Games, live_settings: LiveSettings) -> None:
        self.routes = [
            *log.routes(context),
            *invitations.routes(context),
            *players.routes(context),
            *results.routes(context, games.contests),
            *days.routes(context),
            *clubs.routes(context),
            *tournaments.routes(context),
            *settings.routes(context, live_settings),
            *health.routes(context),
            *charts.routes(context),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.player_erased.subscribe(organiser_log.forget_player)
        hooks.clock_set_back.subscribe(organiser_log.set_times_back)
