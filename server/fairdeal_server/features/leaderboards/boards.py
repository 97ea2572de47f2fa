"""Daily boards, live or not, and season tables."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.core.context import Context
from fairdeal_server.core.live import Live, Shared
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.topics import Topic
from fairdeal_server.core.user_input import page_size, read_date, read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import League, Place, Scope
from fairdeal_server.features.clubs.access import ClubAccess
from fairdeal_server.features.dailies import attempts, days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Daily, Day
from fairdeal_server.features.leaderboards import results, standings
from fairdeal_server.scoring.seasons import ALL_TIME, Span, month_of, week_of

LIVE_GAMES_SHOWN = 10

OwnRows = dict[int, dict[str, object]]


class Boards:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self._topics = context.topics
        self._clubs = clubs = ClubAccess(context)
        board = Shared(partial(self._board, player_id=None), self._own_board_rows)
        season = Shared(partial(self._season, player_id=None), self._own_season_rows)
        self.routes: Routes = [
            Route(requests.Board, clubs.table_reader, self.board, live=Live(_subjects, shared=board)),
            Route(requests.Subscribe, clubs.table_reader, self.subscribe, follows_topic=True),
            Route(requests.Season, clubs.table_reader, self.season, live=Live(_subjects, shared=season)),
        ]

    async def board(self, visitor: Visitor, request: requests.Board, _: Player | None) -> replies.Board:
        return await self._board(request, visitor.player_id)

    async def subscribe(self, visitor: Visitor, request: requests.Subscribe, _: Player | None) -> replies.Board:
        daily = (await self._calendar.daily(request.variant, None)).daily
        first_page = requests.Board(daily.variant, club=request.club, bots=request.bots)
        slot, for_all = changes.board_subject(daily.variant), partial(self._board, first_page, None)
        is_member = partial(self._clubs.is_member, request.club) if request.club else None
        self._topics.follow(visitor, Topic(slot, daily.variant, for_all, (request.club, request.bots), is_member))
        return await self._board(first_page, visitor.player_id)

    async def season(self, visitor: Visitor, request: requests.Season, _: Player | None) -> replies.Season:
        return await self._season(request, visitor.player_id)

    async def _season(self, request: requests.Season, player_id: int | None) -> replies.Season:
        variant, today = read_variant(request.variant).name, (await self._calendar.today()).date
        date = today if request.date is None else read_date(request.date)
        if date > today:
            raise Refusal(ErrorCode.NOT_FOUND, f"{date} hasn't come yet. Here it is {today}")
        span, scope = _span(request.period, date), _season_scope(request, variant, date)
        page = await self._store.read(
            standings.RANKED.page, scope, page_size(request.limit), request.offset, player_id, request.club
        )
        earlier = (await self._store.read(days.neighbours, variant, span.first))[0] if span else None
        return replies.Season(
            variant=variant,
            period=request.period,
            first=span.first if span else None,
            last=span.last if span else None,
            club=request.club,
            bots=request.bots,
            offset=request.offset,
            total=page.total,
            me=_season_row(page.mine) if page.mine else None,
            rows=list(map(_season_row, page.places)),
            earlier=earlier,
        )

    async def _board(self, request: requests.Board, player_id: int | None) -> replies.Board:
        day, daily = await self._calendar.daily(request.variant, request.date)
        return await self._store.read(_read_board, day, daily, request, player_id)

    async def _own_board_rows(self, request: requests.Board, board: replies.Board, ids: Sequence[int]) -> OwnRows:
        scope = Scope(League.of(bot=board.bots).value, board.variant, board.date)
        places = await self._store.read(results.RANKED.places_of, scope, ids, board.club)
        return {player_id: {"me": _board_row(place)} for player_id, place in places.items()}

    async def _own_season_rows(self, request: requests.Season, season: replies.Season, ids: Sequence[int]) -> OwnRows:
        scope = _season_scope(request, season.variant, season.first)
        places = await self._store.read(standings.RANKED.places_of, scope, ids, season.club)
        return {player_id: {"me": _season_row(place)} for player_id, place in places.items()}


def _subjects(request: requests.Board | requests.Season, player_id: int | None) -> list[str]:
    return [changes.board_subject(read_variant(request.variant).name), changes.DAYS]


def _span(period: requests.Period, date: str) -> Span | None:
    return {"week": week_of(date), "month": month_of(date)}.get(period)


def _season_scope(request: requests.Season, variant: str, date: str | None) -> Scope:
    span = _span(request.period, date) if date else None
    return Scope(League.of(bot=request.bots).value, variant, span.period if span else ALL_TIME)


def _read_board(
    connection: Connection, day: Day, daily: Daily, request: requests.Board, player_id: int | None
) -> replies.Board:
    scope = Scope(League.of(bot=request.bots).value, daily.variant, day.date)
    page = results.RANKED.page(connection, scope, page_size(request.limit), request.offset, player_id, request.club)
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
        me=_board_row(page.mine) if page.mine else None,
        rows=list(map(_board_row, page.places)),
        closes_at=to_iso(day.closes_ms),
        earlier=earlier,
        later=later,
    )


def _board_row(place: Place) -> rows.BoardRow:
    shown = ("game_id", "name", "status", "moves", "time_ms", "home", "points", "bot")
    return rows.BoardRow(place.rank, *(place.row[column] for column in shown))


def _season_row(place: Place) -> rows.SeasonRow:
    return rows.SeasonRow(place.rank, *(place.row[column] for column in ("name", "points", "played", "wins", "bot")))
