"""Watching, replaying and exporting games. The gate has decided who may."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.gate import Gate
from fairdeal_server.core.topics import Topic, Topics
from fairdeal_server.core.user_input import page_size
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.cache import GameCache, dealt
from fairdeal_server.features.games.stored_games import StoredGame
from fairdeal_server.play.game import Game
from fairdeal_server.play.views import game_row, game_view, layouts
from fairdeal_server.rules.variants import VARIANTS

PAR_LINE_MS_A_MOVE = 1000
_LAYOUTS_A_TURN = 100  # between these, the event loop gets to answer moves


class Spectating:
    def __init__(self, context: Context, calendar: Calendar, cache: GameCache, gate: Gate, topics: Topics) -> None:
        self._context = context
        self._calendar = calendar
        self._cache = cache
        self._gate = gate
        self._topics = topics

    async def watch(self, visitor: Visitor, request: requests.Watch) -> replies.Game:
        async def read() -> replies.Game:
            view = game_view(await self._cache.current(request.game), self._context.now())
            view.race = None  # the code lets anyone into the room
            return view

        self._topics.follow(visitor, Topic(changes.game_subject(request.game), None, read))
        return await read()

    async def replay(self, visitor: Visitor, request: requests.Replay) -> replies.Replay:
        stored = await self._cache.stored(request.game)
        info = stored.info
        assert info.result
        return replies.Replay(
            game=info.id,
            variant=info.variant,
            name=info.name,
            deal=info.deal,
            status=info.result.status,
            ending=stored.ending,
            par=info.par,
            time_ms=info.result.time_ms,
            log=stored.log,
            times_ms=stored.log_times_ms,
            layouts=await _layouts(dealt(info), stored.log),
            cards=await self._cards(stored),
            has_stock=VARIANTS[header.variant].has_stock,
        )

    async def solution(self, visitor: Visitor, request: requests.Solution) -> replies.Replay:
        day, daily = await self._calendar.daily(request.variant, request.date)
        times_ms = [PAR_LINE_MS_A_MOVE * move for move in range(1, daily.par + 1)]
        return replies.Replay(
            game=None,
            variant=daily.variant,
            name="Par",
            deal=day.date,
            status="won",
            ending=None,
            par=daily.par,
            time_ms=times_ms[-1],
            log=daily.line,
            times_ms=times_ms,
            layouts=await _layouts(Game.deal(VARIANTS[daily.variant], daily.cards), daily.line),
            cards=daily.cards,
            has_stock=VARIANTS[daily.variant].has_stock,
        )

    async def export(self, visitor: Visitor, request: requests.Export) -> replies.Export:
        player = visitor.me

        def read(connection: Connection) -> tuple[list[StoredGame], int]:
            ids = stored_games.oldest_ids(connection, player.id, page_size(request.limit), request.offset)
            loaded = stored_games.load(connection, ids)
            return [loaded[game_id] for game_id in ids], stored_games.count_of_player(connection, player.id)

        page, total = await self._context.store.read(read)
        progress = await self._cache.progress([stored.info for stored in page])
        exported = [
            rows.ExportedGame(game_row(game.info, so_far), await self._cards(game), game.log, game.log_times_ms)
            for game, so_far in zip(page, progress, strict=True)
        ]
        return replies.Export(player.name, total, exported)

    async def _cards(self, stored: StoredGame) -> Sequence[str] | None:
        info = stored.info
        return info.cards if info.result and not await self._gate.is_contested(info) else None


async def _layouts(game: Game, log: Sequence[str]) -> list[rows.Layout]:
    found = []
    for layout in layouts(game, log):
        found.append(layout)
        if len(found) % _LAYOUTS_A_TURN == 0:
            await asyncio.sleep(0)
    return found
