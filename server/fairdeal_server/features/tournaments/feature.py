from functools import partial

from sqlalchemy import Connection

from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.codes import CodeKind
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.db import changes
from fairdeal_server.features.analysis import evidence_queue
from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.tournaments import clock_corrections, entering, entrants, schedule, stored
from fairdeal_server.features.tournaments.access import TournamentAccess
from fairdeal_server.features.tournaments.archives import Archives, FinishedHandlers
from fairdeal_server.features.tournaments.choose_deals import DealChooser
from fairdeal_server.features.tournaments.handlers import TournamentHandlers
from fairdeal_server.features.tournaments.honours import honours_route
from fairdeal_server.play.record import TOURNAMENT


class Tournaments(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        games = features[Games]
        self.code_kinds = [CodeKind("tournament", "tournament", _name_of)]
        access = TournamentAccess(context)
        self.chooser = DealChooser(context)
        self.routes = [
            *TournamentHandlers(context, access, games.starter).routes,
            *FinishedHandlers(context, access).routes,
            *Archives(context, access, games.cache).routes,
            honours_route(context),
        ]
        self.chores = [
            Chore(schedule.Schedule(context).run_what_is_due, subjects=[changes.ANYTHING]),
            Chore(self.chooser.choose_missing, subjects=[changes.ANYTHING], pause_seconds=1.5, waits_for_solver=True),
        ]

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.games_finished[TOURNAMENT].subscribe(partial(schedule.count_results, hooks))
        hooks.games_finished[TOURNAMENT].subscribe(evidence_queue.add)
        hooks.result_voided[TOURNAMENT].subscribe(partial(schedule.count_result, hooks))
        hooks.game_set_aside.subscribe(partial(schedule.count_result, hooks))
        hooks.game_restored.subscribe(partial(schedule.count_result, hooks))
        hooks.result_restored[TOURNAMENT].subscribe(evidence_queue.add)
        hooks.player_renamed.subscribe(entrants.announce_player)
        hooks.player_banned.subscribe(entrants.announce_player)
        for hook in (hooks.player_banned, hooks.player_retired):
            hook.subscribe(entering.drop_challenges_if_locked_out)
        hooks.player_erased.subscribe(partial(schedule.carry_on_without, hooks))
        hooks.clock_set_back.subscribe(clock_corrections.set_clocks_back)


def _name_of(connection: Connection, code: str) -> str | None:
    return found.name if (found := stored.find(connection, code)) else None
