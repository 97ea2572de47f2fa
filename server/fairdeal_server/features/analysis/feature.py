from fairdeal_server.core.context import Context
from fairdeal_server.core.feature import Feature
from fairdeal_server.features.analysis.hints import Hints
from fairdeal_server.features.analysis.puzzles import Puzzles
from fairdeal_server.features.analysis.reviews import Reviews
from fairdeal_server.features.games.feature import Games


class Analysis(Feature):
    def __init__(self, context: Context, games: Games) -> None:
        self._reviews = Reviews(context, games)
        puzzles = Puzzles(context, games, self._reviews)
        self.routes = [*Hints(context, games).routes, *self._reviews.routes, *puzzles.routes]

    async def close(self) -> None:
        await self._reviews.close()
