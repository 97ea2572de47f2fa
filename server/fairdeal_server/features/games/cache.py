"""Games in play. The database holds the truth, and this holds what replaying it gave.

The cache may be behind, when another node or socket has played. That is harmless: a move made on a cached game only
commits if its key is still free, and every other answer is given after reading the log again.
"""

import asyncio
from collections.abc import Collection

from fairdeal_protocol import ErrorCode, replies
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db.database import Conflict
from fairdeal_server.features.games import entries, stored_games
from fairdeal_server.features.games.stored_games import StoredGame
from fairdeal_server.play.game import Ending, Game
from fairdeal_server.play.record import GameInfo, LiveGame, Result
from fairdeal_server.play.views import game_view
from fairdeal_server.rules.variants import VARIANTS

# Each conflict means that someone else got a move in, so a few tries are plenty.
TRIES = 8
CLOSING_REST_SECONDS = 0.004  # after each game, which leaves most of the time to those who are playing
MOVES_A_TURN = 50  # of a replay; between these, the event loop gets to answer moves


def no_such_game() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "There is no such game")


def too_busy() -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, "This game is being played somewhere else too", 200)


def dealt(info: GameInfo) -> Game:
    return Game.deal(VARIANTS[info.variant], info.cards, info.undo)


class GameCache:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._now = context.now
        self._topics = context.topics
        self._finish = entries.finishing(context.hooks)
        # Two generations: what isn't used from one `forget_idle` to the next is dropped.
        self._recent: dict[int, LiveGame] = {}
        self._older: dict[int, LiveGame] = {}

    def __len__(self) -> int:
        return len(self._recent) + len(self._older)

    def cached(self, game_id: int) -> LiveGame | None:
        return self._recent.get(game_id) or self._older.get(game_id)

    def is_overdue(self, info: GameInfo) -> bool:
        return info.closes_ms is not None and self._now.trusted() >= info.closes_ms

    def view(self, live: LiveGame) -> replies.Game:
        return game_view(live, self._now.for_game(live.info.started_ms))

    async def info(self, game_id: int) -> GameInfo:
        """Read from the database, without the cost of replaying."""
        if not (info := (await self._store.read(stored_games.infos, [game_id])).get(game_id)):
            raise no_such_game()
        return info

    async def stored(self, game_id: int) -> StoredGame:
        if not (stored := (await self._store.read(stored_games.load, [game_id])).get(game_id)):
            raise no_such_game()
        return stored

    async def current(self, game_id: int) -> LiveGame:
        """As the database has it now. A game whose time has run out is ended first."""
        return await self.settled(await self.stored(game_id))

    async def with_log(self, info: GameInfo) -> StoredGame:
        return (await self._store.read(stored_games.with_logs, [info]))[info.id]

    async def caught_up(self, info: GameInfo) -> LiveGame:
        """As `current`, for a game whose info has just been read."""
        return await self.settled(await self.with_log(info))

    async def settled(self, stored: StoredGame) -> LiveGame:
        live = await self._replayed(stored)
        if self.is_overdue(live.info) and not live.game.is_over:
            return await self.end(live, Ending.TIMEOUT)
        return live

    async def progress(self, infos: Collection[GameInfo]) -> list[Result]:
        """Each game's result, or how far it has come."""
        unfinished = [info.id for info in infos if not info.result]
        loaded = await self._store.read(stored_games.load, unfinished) if unfinished else {}
        so_far = {}
        for game_id, stored in loaded.items():
            so_far[game_id] = (await self.settled(stored)).so_far(self._now.for_game(stored.info.started_ms))
            await asyncio.sleep(0)  # a long list mustn't hold up the moves
        deleted_meanwhile = Result("lost", 0, 0, 0)
        return [info.result or so_far.get(info.id, deleted_meanwhile) for info in infos]

    async def commit(self, before: LiveGame, after: Game, text: str) -> LiveGame:
        """Logs one entry. Raises `Conflict` if the game had already gone on, and then nothing has changed."""
        info = before.info
        live = LiveGame(info, after, before.elapsed_ms(self._now.for_game(info.started_ms)))
        entry = entries.Entry(info, len(before.game.log), text, live.last_entry_ms)
        if after.is_over:
            await self._store.writer.add(self._finish, entries.LastEntry(entry, Result.of(after, entry.at_ms)))
        else:
            await self._store.move_writer.add(entries.APPEND, entry)
        self._older.pop(info.id, None)
        if after.is_over:
            self._recent.pop(info.id, None)
        else:
            self._recent[info.id] = live
        for subject in entries.subjects(info):
            self._topics.touch(subject)
        return live

    async def end(self, live: LiveGame, ending: Ending) -> LiveGame:
        """Ends the game wherever it has got to. One that is over already stays as it is."""
        for _ in range(TRIES):
            if live.game.is_over:
                return live
            try:
                return await self.commit(live, live.game.end(ending), ending.value)
            except Conflict:
                live = await self._replayed(await self.stored(live.info.id))
        raise too_busy()

    async def end_overdue(self) -> None:
        """A few at a time, so that a day's closing doesn't hold up the new day's moves."""
        while ids := await self._store.read(stored_games.overdue, self._now.trusted()):
            overdue = []
            for stored in (await self._store.read(stored_games.load, ids)).values():
                overdue.append(await self._replayed(stored))
                await asyncio.sleep(CLOSING_REST_SECONDS)
            await asyncio.gather(*(self.end(live, Ending.TIMEOUT) for live in overdue))

    def forget_idle(self) -> None:
        self._recent, self._older = {}, self._recent

    def forget(self, player_ids: Collection[int] | None = None) -> None:
        """Drops these players' games, or everyone's, as what is stored of them has changed."""
        for cache in (self._recent, self._older):
            for game_id in [i for i, kept in cache.items() if player_ids is None or kept.info.player_id in player_ids]:
                del cache[game_id]

    async def _replayed(self, stored: StoredGame) -> LiveGame:
        """A finished game that is asked for is kept too, or asking again and again would replay it each time."""
        info, log, times_ms = stored
        known = self.cached(info.id)
        done = known.game.entries if known else ()
        game, first = (known.game, len(done)) if known and done == tuple(log[: len(done)]) else (dealt(info), 0)
        for start in range(first, len(log), MOVES_A_TURN):
            if start > first:
                await asyncio.sleep(0)
            game = game.replay(log[start : start + MOVES_A_TURN])
        self._older.pop(info.id, None)
        self._recent[info.id] = LiveGame(info, game, times_ms[-1] if times_ms else 0)
        return self._recent[info.id]
