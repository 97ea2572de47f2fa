"""The one gate that every request passes: who may ask it, and whether what it would show is still secret.

A request type with no rule here is let through to nobody. docs/rules.md states the rules for players.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from fairdeal_protocol import ErrorCode, requests
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.clubs import groups
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.cache import GameCache, no_such_game
from fairdeal_server.features.games.playing import daily_date, is_daily
from fairdeal_server.play.record import GameInfo

Rule = Callable[[Visitor, Any], Awaitable[None]]


def _locked(message: str) -> Refusal:
    return Refusal(ErrorCode.LOCKED, message)


class Gate:
    def __init__(self, context: Context, calendar: Calendar, cache: GameCache) -> None:
        self._context = context
        self._calendar = calendar
        self._cache = cache
        r = requests
        guarded: dict[Rule, tuple[type[requests.BaseRequest], ...]] = {
            self._anyone: (r.About, r.Register, r.Login, r.Unsubscribe),
            self._reader: (r.Today, r.Days, r.Profile),
            self._table_reader: (r.Board, r.Subscribe, r.Season),
            self._closed_day: (r.Solution, r.Archive),
            self._player: (
                *(r.LinkCode, r.SetPassword, r.SignOut, r.Export, r.DeleteAccount, r.Games),
                *(r.Clubs, r.Club, r.ClubCreate, r.ClubJoin, r.ClubLeave, r.ClubRemove, r.ClubNewCode),
                *(r.Races, r.RaceCreate, r.RaceJoin, r.RaceStart, r.RaceLeave),
            ),
            self._start: (r.Start,),
            self._own_game: (r.Resume, r.Move, r.Resign, r.Share),
            self._hint: (r.Hint,),
            self._watch: (r.Watch,),
            self._replay: (r.Replay,),
            self._review: (r.Review,),
        }
        self.rules = {kind: rule for rule, kinds in guarded.items() for kind in kinds}

    def admit(self, visitor: Visitor, request: requests.BaseRequest) -> Awaitable[None]:
        return self.rules[type(request)](visitor, request)

    async def is_contested(self, info: GameInfo) -> bool:
        """Whether anyone may still be competing on this game's deal. Its stock and its better moves are then secret."""
        if info.date:
            return not (await self._calendar.day(info.date)).closed
        if info.race_id:
            return not all(rival.result for rival in await self._context.store.read(stored_games.in_race, info.race_id))
        return False

    async def _anyone(self, visitor: Visitor, request: object) -> None:
        pass

    async def _player(self, visitor: Visitor, request: object) -> None:
        if not visitor.player:
            raise Refusal(ErrorCode.UNAUTHORIZED, "Sign in first")

    async def _reader(self, visitor: Visitor, request: object) -> None:
        if not visitor.player and not self._context.settings.public_boards:
            raise Refusal(ErrorCode.UNAUTHORIZED, "This server is private. Sign in first")

    async def _table_reader(self, visitor: Visitor, request: requests.Board) -> None:
        await self._reader(visitor, request)
        if request.club is None:
            return
        if request.club not in await self._context.store.read(groups.CLUBS.ids_of_player, visitor.me.id):
            raise Refusal(ErrorCode.NOT_FOUND, "You aren't in that club")

    async def _closed_day(self, visitor: Visitor, request: requests.Solution) -> None:
        await self._reader(visitor, request)
        day, _ = await self._calendar.daily(request.variant, request.date)
        if not day.closed:
            raise _locked("This stays secret until the day closes, one hour after it ends")

    async def _start(self, visitor: Visitor, request: requests.Start) -> None:
        player_id = visitor.me.id
        if not is_daily(request.deal):
            return
        day, daily = await self._calendar.daily(request.variant, daily_date(request.deal))
        is_closing = not day.closed and self._context.now() >= day.ends_ms
        if is_closing and not await self._context.store.read(stored_games.attempts, player_id, [daily.id]):
            raise _locked(
                f"{day.date} has ended. It opens for practice within the hour, and the new daily is ready now"
            )

    async def _own_game(self, visitor: Visitor, request: requests.Resume) -> None:
        player_id = visitor.me.id
        live = self._cache.cached(request.game)
        info = live.info if live else await self._cache.info(request.game)
        if info.player_id != player_id:
            raise no_such_game()
        if info.race_id:
            self._check_started(info)

    async def _hint(self, visitor: Visitor, request: requests.Resume) -> None:
        await self._own_game(visitor, request)
        info = await self._cache.info(request.game)
        if not info.is_practice:
            raise _locked("Hints are for practice games only")
        if await self.is_contested(info):
            raise _locked("There are no hints on this deal until its day closes")

    async def _watch(self, visitor: Visitor, request: requests.Watch) -> None:
        await self._player(visitor, request)
        await self._visible(visitor, request.game)

    async def _replay(self, visitor: Visitor, request: requests.Replay | requests.Review) -> None:
        await self._reader(visitor, request)
        if not (await self._visible(visitor, request.game)).result:
            raise _locked("This game isn't over yet")

    async def _review(self, visitor: Visitor, request: requests.Review) -> None:
        await self._player(visitor, request)
        await self._replay(visitor, request)

    async def _visible(self, visitor: Visitor, game_id: int) -> GameInfo:
        info, store = await self._cache.info(game_id), self._context.store
        if info.is_practice and info.player_id != visitor.player_id:
            raise no_such_game()
        if info.race_id:
            self._check_started(info)
        if info.player_id == visitor.player_id or not await self.is_contested(info):
            return info
        if not visitor.player:
            raise _locked("Others are still playing this deal. Sign in, or come back later")
        if info.race_id:
            rivals = await store.read(stored_games.in_race, info.race_id)
            if any(rival.player_id == visitor.player_id and not rival.result for rival in rivals):
                raise _locked("You can't look at a rival's game while you are still racing")
        elif info.daily_id:
            mine = await store.read(stored_games.attempts, visitor.me.id, [info.daily_id])
            if not (mine and mine[0].result):
                raise _locked("Finish your own ranked game on this deal first, or wait until the day closes")
        return info

    def _check_started(self, info: GameInfo) -> None:
        if self._context.now() < info.started_ms:
            raise _locked("The race hasn't started yet")
