"""Where a finished game went wrong. The solver finds that once, and it is stored."""

import msgspec

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.analysis import stored_reviews
from fairdeal_server.features.games.access import SeenGame
from fairdeal_server.features.games.feature import Games
from fairdeal_server.play.record import GameInfo


class Reviews:
    def __init__(self, context: Context, games: Games) -> None:
        self._store = context.store
        self._solver = context.solver
        self._shares = context.solver_shares
        self._games = games
        self._reviewing: SingleFlight[str] = SingleFlight()
        self.routes: Routes = [Route(requests.Review, games.access.player_of_finished, self._review, waits_aside=True)]

    async def close(self) -> None:
        await self._reviewing.cancel_all()

    async def _review(self, visitor: Visitor, request: requests.Review, seen: SeenGame) -> replies.Review:
        if not (saved := await self._store.read(stored_reviews.find, request.game)):
            with self._shares.one_for(visitor.me.id):
                saved = await self._reviewing.join(request.game, lambda: self._make_review(seen.info))
        review = msgspec.json.decode(saved, type=replies.Review)
        if seen.is_secret:
            review.withheld = True
            review.notes = [rows.ReviewNote(note.index, note.kind, note.cost, None) for note in review.notes]
        return review

    async def _make_review(self, info: GameInfo) -> str:
        stored = await self._games.cache.with_log(info)
        par_line = await self._games.contests.of_deal(info).par_line(info)
        found = await self._solver.review(info.variant, info.cards, tuple(stored.log), par_line)
        notes = [rows.ReviewNote(note.index, note.kind, note.cost, note.better) for note in found.notes]
        review = replies.Review(
            info.id, found.verdict, found.par, found.par_proven, found.losing_move, notes, found.complete, False
        )
        text = msgspec.json.encode(review).decode()
        await self._store.write(stored_reviews.save, info.id, text)
        return text
