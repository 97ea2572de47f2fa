"""Games in play. The database holds the truth, and this holds what replaying it gave.

The cache may be behind, when another node or socket has played. That is harmless: a move made on a cached game only
commits if its key is still free, and every other answer is given after reading the log again.
"""

import asyncio
from collections.abc import Callable, Collection

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db.database import Conflict
from fairdeal_server.features.games import log as moves
from fairdeal_server.features.games import queries as games
from fairdeal_server.features.games.queries import StoredGame
from fairdeal_server.play.game import Ending, Game
from fairdeal_server.play.record import Header, Result, Sitting
from fairdeal_server.rules.variants import VARIANTS

# Each conflict means that someone else got a move in, so a few tries are plenty.
TRIES = 8
CLOSING_REST_SECONDS = 0.004  # after each game, which leaves most of the time to those who are playing
MOVES_A_TURN = 50  # of a replay; between these, the event loop gets to answer moves


def no_such_game() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "There is no such game")


def too_busy() -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, "This game is being played somewhere else too", 200)


def dealt(header: Header) -> Game:
    return Game.deal(VARIANTS[header.variant], header.cards, header.undo)


class Sittings:
    def __init__(self, context: Context, on_change: Callable[[str], None]) -> None:
        self._store = context.store
        self._now = context.now
        self._on_change = on_change
        # Two generations: what isn't used from one `forget_idle` to the next is dropped.
        self._recent: dict[int, Sitting] = {}
        self._older: dict[int, Sitting] = {}

    def __len__(self) -> int:
        return len(self._recent) + len(self._older)

    def cached(self, game_id: int) -> Sitting | None:
        return self._recent.get(game_id) or self._older.get(game_id)

    async def header(self, game_id: int) -> Header:
        """Read from the database, without the cost of replaying."""
        if not (header := (await self._store.read(games.headers, [game_id])).get(game_id)):
            raise no_such_game()
        return header

    async def stored(self, game_id: int) -> StoredGame:
        if not (stored := (await self._store.read(games.load, [game_id])).get(game_id)):
            raise no_such_game()
        return stored

    async def current(self, game_id: int) -> Sitting:
        """As the database has it now. A game whose time has run out is ended first."""
        return await self.settled(await self.stored(game_id))

    async def settled(self, stored: StoredGame) -> Sitting:
        sitting = await self._replayed(stored)
        closes_ms = sitting.header.closes_ms
        if closes_ms and self._now() >= closes_ms and not sitting.game.is_over:
            return await self.end(sitting, Ending.TIMEOUT)
        return sitting

    async def progress(self, headers: Collection[Header]) -> list[Result]:
        """Each game's result, or how far it has come."""
        unfinished = [header.id for header in headers if not header.result]
        loaded = await self._store.read(games.load, unfinished) if unfinished else {}
        so_far = {}
        for game_id, stored in loaded.items():
            so_far[game_id] = (await self.settled(stored)).so_far(self._now())
            await asyncio.sleep(0)  # a long list mustn't hold up the moves
        deleted_meanwhile = Result("lost", 0, 0, 0)
        return [header.result or so_far.get(header.id, deleted_meanwhile) for header in headers]

    async def commit(self, before: Sitting, after: Game, text: str) -> Sitting:
        """Logs one entry. Raises `Conflict` if the game had already gone on, and then nothing has changed."""
        header = before.header
        sitting = Sitting(header, after, before.elapsed_ms(self._now()))
        entry = moves.Entry(header, len(before.game.log), text, sitting.last_entry_ms)
        if after.is_over:
            await self._store.writer.add(moves.FINISH, moves.LastEntry(entry, Result.of(after, entry.at_ms)))
        else:
            await self._store.move_writer.add(moves.APPEND, entry)
        self._older.pop(header.id, None)
        if after.is_over:
            self._recent.pop(header.id, None)
        else:
            self._recent[header.id] = sitting
        for subject in moves.subjects(header):
            self._on_change(subject)
        return sitting

    async def end(self, sitting: Sitting, ending: Ending) -> Sitting:
        """Ends the game wherever it has got to. One that is over already stays as it is."""
        for _ in range(TRIES):
            if sitting.game.is_over:
                return sitting
            try:
                return await self.commit(sitting, sitting.game.end(ending), ending.value)
            except Conflict:
                sitting = await self._replayed(await self.stored(sitting.header.id))
        raise too_busy()

    async def end_overdue(self) -> None:
        """A few at a time, so that a day's closing doesn't hold up the new day's moves."""
        while ids := await self._store.read(games.overdue, self._now()):
            sittings = []
            for stored in (await self._store.read(games.load, ids)).values():
                sittings.append(await self._replayed(stored))
                await asyncio.sleep(CLOSING_REST_SECONDS)
            await asyncio.gather(*(self.end(sitting, Ending.TIMEOUT) for sitting in sittings))

    def forget_idle(self) -> None:
        self._recent, self._older = {}, self._recent

    def forget(self, player_ids: Collection[int] | None = None) -> None:
        """Drops these players' games, or everyone's, as their headers have changed."""
        for cache in (self._recent, self._older):
            for game_id in [
                i for i, kept in cache.items() if player_ids is None or kept.header.player_id in player_ids
            ]:
                del cache[game_id]

    async def _replayed(self, stored: StoredGame) -> Sitting:
        """A finished game that is asked for is kept too, or asking again and again would replay it each time."""
        header, entries, times_ms = stored
        known = self.cached(header.id)
        done = known.game.entries if known else ()
        game, first = (known.game, len(done)) if known and done == tuple(entries[: len(done)]) else (dealt(header), 0)
        for start in range(first, len(entries), MOVES_A_TURN):
            if start > first:
                await asyncio.sleep(0)
            game = game.replay(entries[start : start + MOVES_A_TURN])
        self._older.pop(header.id, None)
        self._recent[header.id] = Sitting(header, game, times_ms[-1] if times_ms else 0)
        return self._recent[header.id]
