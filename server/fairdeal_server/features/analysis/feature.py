from fairdeal_server.context import Context, Feature, Features
from fairdeal_server.core.chores import Chore
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.features.analysis import evidence_queue, flags
from fairdeal_server.features.analysis.examiner import Examiner
from fairdeal_server.features.analysis.hints import Hints
from fairdeal_server.features.analysis.puzzles import Puzzles
from fairdeal_server.features.analysis.reviews import Reviews
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.features.games.feature import Games
from fairdeal_server.play.record import DAILY


class Analysis(Feature):
    def __init__(self, context: Context, features: Features) -> None:
        games = features[Games]
        dailies = features[Dailies]
        self._reviews = Reviews(context, games)
        puzzles = Puzzles(context, games, self._reviews)
        self.routes = [*Hints(context, games).routes, *self._reviews.routes, *puzzles.routes]
        self.examiner = Examiner(context, games)
        self.chores = [
            Chore(self.examiner.examine_due, subjects=[evidence_queue.SUBJECT], pause_seconds=2, waits_for_solver=True)
        ]
        dailies.closing.waits_for.append(self.examiner.finish_day)

    @staticmethod
    def subscribe(hooks: Hooks) -> None:
        hooks.games_finished[DAILY].subscribe(evidence_queue.add)
        hooks.clock_set_back.subscribe(evidence_queue.make_all_due)
        hooks.game_set_aside.subscribe(flags.forget_game)
        hooks.result_restored[DAILY].subscribe(evidence_queue.add)
        hooks.day_withdrawn.subscribe(flags.forget_day)

    async def close(self) -> None:
        await self._reviews.close()
        await self.examiner.close()
