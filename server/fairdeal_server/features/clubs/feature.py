from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.clubs.handlers import ClubHandlers, leave_every_club


class Clubs(Feature):
    def __init__(self, context: Context) -> None:
        self.routes = ClubHandlers(context).routes

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.player_erased.subscribe(leave_every_club)
