"""Ends the games whose time has run out."""

import asyncio
from collections.abc import Sequence

from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.cache import GameCache

GAMES_AT_ONCE = 8  # these share a commit


class Timeouts:
    def __init__(self, context: Context, cache: GameCache) -> None:
        self._context = context
        self._store = context.store
        self._now = context.now
        self._cache = cache

    async def end_overdue_dailies(self) -> int | None:
        return await self._end_overdue(of_dailies=True)

    async def end_other_overdue_games(self) -> int | None:
        """Ends the games of races and tournaments.

        This is a chore of its own, so that they don't wait for the whole of a day's closing.
        """
        return await self._end_overdue(of_dailies=False)

    async def _end_overdue(self, *, of_dailies: bool) -> int | None:
        """Ends the overdue games a few at a time, so that a day's closing doesn't hold up the new day's moves.

        Returns when the next game's time runs out.
        """
        ids = await self._store.read(stored_games.overdue, self._now.trusted(), of_dailies=of_dailies)
        await for_each((ids[done : done + GAMES_AT_ONCE] for done in range(0, len(ids), GAMES_AT_ONCE)), self._end)
        return await self._store.read(stored_games.next_closing_ms)

    async def _end(self, ids: Sequence[int]) -> None:
        async with self._context.throttle.slice():
            failures = await self._time_out(ids)

        async def report(game_id: int) -> None:
            raise failures[game_id]

        await for_each(failures, report)

    async def _time_out(self, ids: Sequence[int]) -> dict[int, BaseException]:
        loaded = await self._store.read(stored_games.load, ids)
        # The clock may have come back since the list was read.
        await self._context.change_listener.confirm_time()
        overdue = [stored for stored in loaded.values() if stored.info.damage or self._cache.is_overdue(stored.info)]
        endings = {stored.info.id: self._cache.time_out(stored) for stored in overdue}
        outcomes = await asyncio.gather(*endings.values(), return_exceptions=True)
        return {game_id: error for game_id, error in zip(endings, outcomes, strict=True) if error}
