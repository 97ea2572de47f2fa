"""Hints and reviews, which the solver's workers find."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import MINUTE
from fairdeal_server.core.context import Context
from fairdeal_server.core.gate import Gate
from fairdeal_server.core.rate_limits import Throttle
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.tasks import SingleFlight
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.analysis import reviews
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.stored_games import StoredGame
from fairdeal_server.settings import UNLIMITED

SEARCHES_AT_ONCE = 2  # for one player, so that nobody fills the queue


class SolverShares:
    """Keeps each player to their share of the solver."""

    def __init__(self, context: Context) -> None:
        self._rate = Throttle(context.now, context.limits.solver_requests_per_minute, MINUTE, "The solver needs a rest")
        self._most = SEARCHES_AT_ONCE if context.settings.rate_limits else UNLIMITED
        self._running: list[int] = []

    @contextmanager
    def one_for(self, player_id: int) -> Iterator[None]:
        if self._running.count(player_id) >= self._most:
            raise Refusal(ErrorCode.RATE_LIMITED, "The solver is still at work on your last request", 1000)
        self._rate.take(player_id)
        self._running.append(player_id)
        try:
            yield
        finally:
            self._running.remove(player_id)


class Analysis:
    def __init__(
        self, context: Context, calendar: Calendar, cache: GameCache, gate: Gate, shares: SolverShares
    ) -> None:
        self._store = context.store
        self._solver = context.solver
        self._calendar = calendar
        self._cache = cache
        self._gate = gate
        self._shares = shares
        self._reviewing: SingleFlight[str] = SingleFlight()

    async def hint(self, visitor: Visitor, request: requests.Hint) -> replies.Hint:
        live = await self._cache.current(request.game)
        info, game = live.info, live.game
        if game.is_over:
            raise Refusal(ErrorCode.GAME_OVER, "This game is over")
        with self._shares.one_for(info.player_id):
            hint = await self._solver.hint(info.variant, game.position)
        if not info.assisted:
            await self._store.write(stored_games.mark_assisted, info)
            self._cache.forget({info.player_id})
        return replies.Hint(hint.verdict, hint.move, game.version)

    async def review(self, visitor: Visitor, request: requests.Review) -> replies.Review:
        player_id, stored = visitor.me.id, await self._cache.stored(request.game)
        if not (saved := await self._store.read(reviews.find, request.game)):
            with self._shares.one_for(player_id):
                saved = await self._reviewing.join(request.game, lambda: self._make_review(stored))
        review = msgspec.json.decode(saved, type=replies.Review)
        if await self._gate.is_contested(stored.info):
            review.withheld = True
            review.notes = [rows.ReviewNote(note.index, note.kind, note.cost, None) for note in review.notes]
        return review

    async def close(self) -> None:
        await self._reviewing.cancel_all()

    async def _make_review(self, stored: StoredGame) -> str:
        info, par_line = stored.info, None
        if info.date:
            _, daily = await self._calendar.daily(info.variant, info.date)
            par_line = daily.line if daily.par_proven else None
        found = await self._solver.review(info.variant, info.cards, tuple(stored.log), par_line)
        notes = [rows.ReviewNote(note.index, note.kind, note.cost, note.better) for note in found.notes]
        review = replies.Review(
            info.id, found.verdict, found.par, found.par_proven, found.losing_move, notes, found.complete, False
        )
        text = msgspec.json.encode(review).decode()
        await self._store.write(reviews.save, info.id, text)
        return text
