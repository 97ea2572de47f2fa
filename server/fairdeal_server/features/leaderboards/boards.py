"""Daily boards, live or not."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, Routes, Shared, same_for_all
from fairdeal_server.core.user_input import page_size, read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import Category, Place, Scope
from fairdeal_server.features.clubs.access import ClubAccess, KeyAccess, until_revoked
from fairdeal_server.features.dailies import attempts, days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.leaderboards import results

LIVE_GAMES_SHOWN = 10

OwnRows = dict[int, dict[str, object]]


class Boards:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self._publisher = context.publisher
        clubs = ClubAccess(context)
        keys = KeyAccess(context)
        board = Shared(partial(self._board, player_id=None), self._own_board_rows)
        # Unlike a followed board, a subscription's pushes have nobody's own row.
        pushes = Live(_subjects, shared=same_for_all(partial(self._first_page, player_id=None)))
        self._subscription = Route(requests.Subscribe, clubs.table_reader, self._subscribed_board, live=pushes)
        self.routes: Routes = [
            Route(requests.Board, keys.table_reader, self.board, live=until_revoked(Live(_subjects, shared=board))),
            Route(requests.Subscribe, clubs.table_reader, self.subscribe, starts_pushes=True),
        ]

    async def board(self, visitor: Visitor, request: requests.Board, _: Player | None) -> replies.Board:
        return await self._board(request, visitor.player_id)

    async def subscribe(self, visitor: Visitor, request: requests.Subscribe, _: Player | None) -> replies.BaseReply:
        slot = changes.board_subject(read_variant(request.variant).name)
        return await self._publisher.follow(visitor, self._subscription, request, slot)

    async def _subscribed_board(self, visitor: Visitor, request: requests.Subscribe, _: Player | None) -> replies.Board:
        return await self._first_page(request, visitor.player_id)

    async def _first_page(self, request: requests.Subscribe, player_id: int | None) -> replies.Board:
        return await self._board(requests.Board(request.variant, club=request.club, bots=request.bots), player_id)

    async def _board(self, request: requests.Board, player_id: int | None) -> replies.Board:
        day, daily = await self._calendar.daily(request.variant, request.date)
        return await self._store.read(_read_board, day, daily, request, player_id)

    async def _own_board_rows(self, request: requests.Board, board: replies.Board, ids: Sequence[int]) -> OwnRows:
        scope = Scope(Category.of(bot=board.bots).value, board.variant, board.date)
        places = await self._store.read(results.RANKED.places_of, scope, ids, board.club)
        return {player_id: {"me": board_row(place)} for player_id, place in places.items()}


def _subjects(request: requests.Board | requests.Subscribe, player_id: int | None) -> list[str]:
    return [changes.board_subject(read_variant(request.variant).name), changes.DAYS]


def _read_board(
    connection: Connection, day: Day, daily: Deal, request: requests.Board, player_id: int | None
) -> replies.Board:
    scope = Scope(Category.of(bot=request.bots).value, daily.variant, day.date)
    page = results.RANKED.page(
        connection,
        scope,
        limit=page_size(request.limit),
        offset=request.offset,
        player_id=player_id,
        club_id=request.club,
    )
    playing, live = attempts.being_played(
        connection, daily.id, day.closes_ms, bots=request.bots, club_id=request.club, most=LIVE_GAMES_SHOWN
    )
    earlier, later = days.neighbours(connection, daily.variant, day.date)
    return replies.Board(
        variant=daily.variant,
        date=day.date,
        club=request.club,
        bots=request.bots,
        par=daily.par,
        careful=daily.careful,
        closed=day.closed,
        annulled=day.annulled,
        offset=request.offset,
        total=page.total,
        playing=playing,
        live=[rows.LiveGame(*game) for game in live],
        me=board_row(page.mine) if page.mine else None,
        rows=list(map(board_row, page.places)),
        closes_at=to_iso(day.closes_ms),
        earlier=earlier,
        later=later,
        rest_day=day.is_rest_day,
    )


def board_row(place: Place) -> rows.BoardRow:
    shown = ("game_id", "name", "status", "moves", "time_ms", "home", "points", "bot")
    return rows.BoardRow(place.rank, *(place.row[column] for column in shown))
