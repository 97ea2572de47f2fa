from fairdeal_server.core import organiser_log
from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.console import log, players


class Console(Feature):
    def __init__(self, context: Context) -> None:
        self.routes = [
            *log.routes(context),
            *players.routes(context),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.player_erased.subscribe(organiser_log.forget_player)
        hooks.clock_set_back.subscribe(organiser_log.set_times_back)
