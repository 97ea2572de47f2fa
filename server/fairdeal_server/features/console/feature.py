from fairdeal_server.context import Context, Feature, Features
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


class Console(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        self.routes = [
            *log.routes(context),
            *invitations.routes(context),
            *players.routes(context),
            *results.routes(context),
            *days.routes(context),
            *clubs.routes(context),
            *tournaments.routes(context),
            *settings.routes(context),
            *health.routes(context),
            *charts.routes(context),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.player_erased.subscribe(organiser_log.forget_player)
        hooks.clock_set_back.subscribe(organiser_log.set_times_back)
