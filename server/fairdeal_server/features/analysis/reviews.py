"""Where a finished game went wrong. The solver has a quick try, then a long one if need be. The answer is stored."""

import asyncio
import logging
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy import Connection, delete, insert, select

from fairdeal_protocol import replies, requests
from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.tasks import SingleFlight, cancel
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.database import Conflict, DatabaseDown
from fairdeal_server.db.tables import reviews
from fairdeal_server.features.analysis.review_views import review_view, withheld
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.games.feature import Games
from fairdeal_server.play.record import GameInfo
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

log = logging.getLogger(__name__)

_PASSING = (Refusal, SolverBusy, SolverFailed, Conflict, DatabaseDown)


class Reviews:
    def __init__(self, context: Context, games: Games) -> None:
        self._store = context.store
        self._solver = context.solver
        self._shares = context.solver_shares
        self._games = games
        self._making: SingleFlight[replies.Review] = SingleFlight()
        self._finishing: dict[int, asyncio.Task[replies.Review]] = {}  # by game
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by asker
        self.routes: Routes = [Route(requests.Review, games.access.player_of_finished, self._review, is_slow=True)]

    async def close(self) -> None:
        await self._making.cancel_all()
        await cancel(*self._finishing.values())

    async def of(self, info: GameInfo, asker_id: int) -> replies.Review:
        """Returns the game's review with its secrets, and makes one if none is stored."""
        if stored := await self._store.read(_find_stored, info.id):
            return stored
        with self._shares.one_for(asker_id):
            return await self._making.join(info.id, lambda: self._make(info, thorough=False))

    async def _review(self, visitor: Visitor, request: requests.Review, info: GameInfo) -> replies.Review:
        asker_id = visitor.me.id
        review = await self.of(info, asker_id)
        if review.finishing:
            finishing = self._finishing.get(info.id) or self._begin_finishing(info, asker_id)
            if request.wait:
                review = await asyncio.shield(finishing)
        if not info.is_secret:
            return review
        unseen = (await self._games.cache.caught_up(info)).game.position.unseen
        return withheld(review, has_unseen_cards=bool(unseen))

    def _begin_finishing(self, info: GameInfo, asker_id: int) -> asyncio.Task[replies.Review]:
        """Starts the thorough review.

        If it fails or the server stops, the stored review is still `finishing`, so the next request starts it again.
        """

        def end(task: asyncio.Task[replies.Review]) -> None:
            del self._finishing[info.id]
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, _PASSING):
                log.error("a review couldn't be finished", exc_info=error)

        task = self._finishing[info.id] = asyncio.create_task(self._finish(info, asker_id))
        task.add_done_callback(end)
        return task

    async def _finish(self, info: GameInfo, asker_id: int) -> replies.Review:
        """Makes the thorough review.

        Each asker gets one at a time, which leaves them the rest of their share for hints.
        """
        async with self._turns.setdefault(asker_id, asyncio.Lock()):
            stored = await self._store.read(_find_stored, info.id)
            if stored and not stored.finishing:
                return stored
            with self._shares.one_for(asker_id):
                return await self._make(info, thorough=True)

    async def _make(self, info: GameInfo, *, thorough: bool) -> replies.Review:
        stored = await self._games.cache.with_log(info)
        par_line = await self._store.read(stored_deals.par_line, info)
        ask = self._solver.thorough_review if thorough else self._solver.review
        found = await ask(info.variant, info.cards, tuple(stored.log), par_line)
        review = review_view(info, found, is_last_try=thorough)
        return await self._store.write(_save, review)


def _find_stored(connection: Connection, game_id: int) -> replies.Review | None:
    text = connection.scalar(select(reviews.c.review).where(reviews.c.game_id == game_id))
    return msgspec.json.decode(text, type=replies.Review) if text else None


def _save(connection: Connection, review: replies.Review) -> replies.Review:
    """Returns the review that stands, as another node may have stored a finished one meanwhile."""
    stored = _find_stored(connection, review.game)
    if stored and not stored.finishing:
        return stored
    connection.execute(delete(reviews).where(reviews.c.game_id == review.game))
    connection.execute(insert(reviews), {"game_id": review.game, "review": msgspec.json.encode(review).decode()})
    return review
