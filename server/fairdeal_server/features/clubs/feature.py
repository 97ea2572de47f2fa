from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.codes import CodeKind
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.clubs.groups import club_name
from fairdeal_server.features.clubs.handlers import ClubHandlers, announce_clubs, leave_every_club


class Clubs(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        self.code_kinds = [CodeKind("club", "join", club_name)]
        self.routes = ClubHandlers(context).routes

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.player_erased.subscribe(leave_every_club)
        for hook in (hooks.player_renamed, hooks.player_banned, hooks.player_retired):
            hook.subscribe(announce_clubs)
