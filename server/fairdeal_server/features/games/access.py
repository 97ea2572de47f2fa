"""Who may play a game, and who may look at one. docs/rules.md states these rules for players."""

from typing import NamedTuple, Protocol

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import locked
from fairdeal_server.core.route import signed_in
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.games.cache import GameCache, NoSuchGame
from fairdeal_server.features.games.contests import Contests
from fairdeal_server.features.games.set_aside import WasSetAside
from fairdeal_server.play.record import GameInfo


class AboutAGame(Protocol):
    game: int


class SeenGame(NamedTuple):
    info: GameInfo
    is_secret: bool  # its stock and its better moves


class GameAccess:
    def __init__(self, context: Context, cache: GameCache, contests: Contests) -> None:
        self._access = context.access
        self._cache = cache
        self._contests = contests

    async def owner(self, visitor: Visitor, request: AboutAGame) -> GameInfo:
        return self._own(visitor.me.id, await self._cache.info(request.game))

    async def owner_in_play(self, visitor: Visitor, request: AboutAGame) -> GameInfo:
        """As `owner`, but a cached game spares the read, so what this gives may be behind."""
        live, player_id = self._cache.cached(request.game), visitor.me.id
        if live and live.info.player_id == player_id:
            return self._own(player_id, live.info)
        return await self.owner(visitor, request)

    async def watcher(self, visitor: Visitor, request: AboutAGame) -> SeenGame:
        await signed_in(visitor, request)
        return await self._seen(visitor, request.game)

    async def reader(self, visitor: Visitor, request: AboutAGame) -> SeenGame:
        await self._access.reader(visitor, request)
        return await self._seen(visitor, request.game)

    async def reader_of_finished(self, visitor: Visitor, request: AboutAGame) -> SeenGame:
        seen = await self.reader(visitor, request)
        if not seen.info.result:
            raise locked("This game isn't over yet")
        return seen

    async def player_of_finished(self, visitor: Visitor, request: AboutAGame) -> SeenGame:
        """As `reader_of_finished`, but only for those who are signed in."""
        await signed_in(visitor, request)
        return await self.reader_of_finished(visitor, request)

    def _own(self, player_id: int, info: GameInfo) -> GameInfo:
        if info.player_id != player_id:
            raise NoSuchGame
        if info.damage:
            raise WasSetAside
        self._contests.of_game(info).check_started(info)
        return info

    async def _seen(self, visitor: Visitor, game_id: int) -> SeenGame:
        info = await self._cache.info(game_id)
        is_own = info.player_id == visitor.player_id
        if info.damage:
            was_public = info.contest in self._contests and not self._contests.of_game(info).is_private
            raise WasSetAside if is_own or was_public else NoSuchGame
        contest = self._contests.of_game(info)
        if contest.is_private and not is_own:
            raise NoSuchGame
        contest.check_started(info)
        is_secret = await self._contests.is_secret(info)
        if is_secret and not is_own:
            if not visitor.player:
                raise locked("Others are still playing this deal. Sign in, or come back later")
            await self._contests.of_deal(info).check_may_look(visitor.player, info)
        return SeenGame(info, is_secret)
