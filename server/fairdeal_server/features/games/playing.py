"""Starting games and playing them."""

import secrets
from contextlib import suppress

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import key_digest, page_size, read_variant
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.database import Conflict
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games import new_games, stored_games
from fairdeal_server.features.games.cache import TRIES, GameCache, too_busy
from fairdeal_server.features.games.new_games import NewGame
from fairdeal_server.play.game import Ending, Undo, check_readable
from fairdeal_server.play.record import GameInfo, LiveGame
from fairdeal_server.play.views import game_row, game_view
from fairdeal_server.rules.moves import IllegalMove, UnreadableMove
from fairdeal_server.rules.shuffles import LAST_NUMBER, numbered_deal
from fairdeal_server.solver import catalogue

TIME_RAN_OUT = "Time ran out on this game"


def is_daily(deal: int | str) -> bool:
    return isinstance(deal, str) and deal.strip().lower() not in catalogue.DIFFICULTIES


def daily_date(deal: int | str) -> str | None:
    """The date as it was typed, or None for today."""
    return None if str(deal).strip().lower() == "daily" else str(deal)


def competitive_undo(allowed: bool) -> Undo:
    return Undo.NOT_PAST_A_DRAW if allowed else Undo.OFF


class Playing:
    def __init__(self, context: Context, calendar: Calendar, cache: GameCache) -> None:
        self._store = context.store
        self._now = context.now
        self._limits = context.limits
        self._calendar = calendar
        self._cache = cache

    async def start(self, visitor: Visitor, request: requests.Start) -> replies.Game:
        player, most = visitor.me, self._limits.open_practice_games
        date: str | None = None
        if is_daily(request.deal):
            date, game = await self._daily(player.id, request)
        else:
            game = self._numbered(player.id, request)
        start = new_games.Start(game._replace(key_hash=key_digest(request.key)), player.name, date, most)
        if not (stored := await self._store.writer.add(new_games.START, start)):
            raise Refusal(ErrorCode.RATE_LIMITED, f"You have {most} practice games open. Finish or resign one first")
        return game_view(await self._cache.settled(stored), self._now())

    async def games(self, visitor: Visitor, request: requests.Games) -> replies.Games:
        player_id = visitor.me.id

        def read(connection: Connection) -> tuple[list[GameInfo], int]:
            page = stored_games.of_player(connection, player_id, page_size(request.limit), request.offset)
            return page, stored_games.count_of_player(connection, player_id)

        infos, total = await self._store.read(read)
        return replies.Games(list(map(game_row, infos, await self._cache.progress(infos))), total)

    async def resume(self, visitor: Visitor, request: requests.Resume) -> replies.Game:
        return game_view(await self._cache.current(request.game), self._now())

    async def move(self, visitor: Visitor, request: requests.Move) -> replies.Game:
        live = self._cache.cached(request.game)
        if live and len(live.game.log) == request.version:
            # A refusal is only believed of a game that has just been read.
            try:
                return await self._play(live, request)
            except (Refusal, Conflict):
                pass
        for _ in range(TRIES):
            with suppress(Conflict):
                return await self._judge(await self._cache.current(request.game), request)
        raise too_busy()

    async def resign(self, visitor: Visitor, request: requests.Resign) -> replies.Game:
        live = await self._cache.end(await self._cache.current(request.game), Ending.RESIGNED)
        if live.game.ending is not Ending.RESIGNED:
            raise _game_over(live)
        return game_view(live, self._now())

    async def _judge(self, live: LiveGame, request: requests.Move) -> replies.Game:
        try:
            check_readable(request.move)
        except UnreadableMove as error:
            raise Refusal(ErrorCode.BAD_REQUEST, str(error)) from None
        game = live.game
        if request.version < game.version and game.log[request.version] == request.move:
            return game_view(live, self._now())
        if game.is_over:
            raise _game_over(live)
        if request.version != game.version:
            raise Refusal(ErrorCode.STALE, f"This game is at version {game.version}, not {request.version}. Resume it")
        return await self._play(live, request)

    async def _play(self, live: LiveGame, request: requests.Move) -> replies.Game:
        closes_ms = live.info.closes_ms
        if closes_ms and self._now() >= closes_ms:
            raise Refusal(ErrorCode.GAME_OVER, TIME_RAN_OUT)
        if request.version >= self._limits.moves_per_game:
            raise Refusal(ErrorCode.RATE_LIMITED, f"A game can't go on past {request.version} moves. Resign it")
        try:
            after = live.game.play(request.move)
        except (IllegalMove, UnreadableMove) as error:
            raise Refusal(ErrorCode.ILLEGAL_MOVE, str(error)) from None
        return game_view(await self._cache.commit(live, after, request.move), self._now())

    async def _daily(self, player_id: int, request: requests.Start) -> tuple[str, NewGame]:
        day, daily = await self._calendar.daily(request.variant, daily_date(request.deal))
        game = NewGame(player_id, daily.variant, daily.cards, self._now(), par=daily.par, daily_id=daily.id)
        if day.closed:
            return day.date, game
        # The store turns this into practice for a player who has had their attempt.
        return day.date, game._replace(ranked=True, undo=competitive_undo(day.undo), closes_ms=day.closes_ms)

    def _numbered(self, player_id: int, request: requests.Start) -> NewGame:
        variant, number = read_variant(request.variant), request.deal
        if isinstance(number, str):
            if not (entries := catalogue.entries(variant.name, number.strip().lower())):
                raise Refusal(ErrorCode.NOT_FOUND, f"The catalogue has no such deals of {variant.title}. Pick a number")
            number = secrets.choice(entries).number
        if not 1 <= number <= LAST_NUMBER:
            raise Refusal(ErrorCode.BAD_REQUEST, f"Deals are numbered from 1 to {LAST_NUMBER}")
        entry = catalogue.lookup(variant.name, number)
        par = entry.par if entry else None
        return NewGame(player_id, variant.name, numbered_deal(number), self._now(), par=par, number=number)


def _game_over(live: LiveGame) -> Refusal:
    timed_out = live.game.ending is Ending.TIMEOUT
    return Refusal(ErrorCode.GAME_OVER, TIME_RAN_OUT if timed_out else "This game is over")
