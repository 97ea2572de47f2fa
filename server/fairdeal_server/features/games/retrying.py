"""Taking a finished game up from one of its positions, as practice that keeps the secrecy of its deal."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import Connection, exists, insert, select, update

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal, locked
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.tables import games, moves
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.access import GameAccess
from fairdeal_server.features.games.cache import MOVES_A_TURN, GameCache
from fairdeal_server.features.games.new_games import NewGame, Start, add_practice, safe_to_resend
from fairdeal_server.features.games.starting import Starter
from fairdeal_server.features.games.stored_games import StoredGame
from fairdeal_server.play.game import Game, Undo
from fairdeal_server.play.record import GameInfo
from fairdeal_server.rules.variants import VARIANTS


class Retrying:
    def __init__(self, context: Context, cache: GameCache, access: GameAccess, starter: Starter) -> None:
        self._context = context
        self._cache = cache
        self._access = access
        self._starter = starter
        # It reads and writes a whole log, so it counts as several requests.
        self.routes: Routes = [Route(requests.Retry, self._may_retry, self._retry, cost=5)]

    async def _may_retry(self, visitor: Visitor, request: requests.Retry) -> GameInfo:
        """Looking isn't enough: a race's onlooker may replay its games, but a retry would let them draw its stock."""
        seen = await self._access.player_of_finished(visitor, request)
        if seen.is_secret and not await self._context.store.read(_has_finished_attempt, visitor.me.id, seen.info):
            raise locked("Until everyone has finished this deal, only those who have played it can retry it")
        return seen.info

    async def _retry(self, visitor: Visitor, request: requests.Retry, source: GameInfo) -> replies.Game:
        log = (await self._cache.with_log(source)).log
        if request.index > len(log):
            raise Refusal(ErrorCode.BAD_REQUEST, f"This game's positions have the indexes 0 to {len(log)}")
        inherited = log[: request.index]
        if (await practice_after(source, inherited)).is_over:
            raise Refusal(ErrorCode.BAD_REQUEST, "The game is over at that position. Go back a move")
        # Every field is copied, as any contest may need its own to tell which deal this is.
        fields = {name: getattr(source, name) for name in NewGame._fields if name != "key_hash"}
        game = NewGame(**fields)._replace(player_id=visitor.me.id, started_ms=self._context.now())
        starting = safe_to_resend(
            lambda connection, starts: [_add(connection, start, inherited, source.assisted) for start in starts]
        )
        return await self._starter.start(starting, visitor.me, game, request.key, source.date)


async def practice_after(info: GameInfo, entries: Sequence[str]) -> Game:
    """A log that was played under any undo rule gives the same positions and count under the free one."""
    game = Game.deal(VARIANTS[info.variant], info.cards, Undo.FREE)
    for first in range(0, len(entries), MOVES_A_TURN):
        game = game.replay(entries[first : first + MOVES_A_TURN])
        await asyncio.sleep(0)
    return game


def _has_finished_attempt(connection: Connection, player_id: int, source: GameInfo) -> bool:
    """An attempt counts in the contest that dealt the cards, and no two contested deals have the same cards."""
    attempt = exists().where(
        games.c.player_id == player_id,
        games.c.contest == source.deal_from,
        games.c.variant == source.variant,
        games.c.cards == " ".join(source.cards),
        games.c.status.is_not(None),
    )
    return bool(connection.scalar(select(attempt)))


def _add(connection: Connection, start: Start, inherited: Sequence[str], assisted: bool) -> StoredGame | None:
    if not (made := add_practice(connection, start)):
        return None
    game_id = made.info.id
    if inherited:
        rows = [{"game_id": game_id, "version": at, "entry": entry, "at_ms": 0} for at, entry in enumerate(inherited)]
        connection.execute(insert(moves), rows)
    if assisted:
        connection.execute(update(games).where(games.c.id == game_id).values(assisted=True))
    return stored_games.load(connection, [game_id])[game_id]
