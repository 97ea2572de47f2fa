"""Daily boards, live or not, and season tables."""

from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.topics import Topic
from fairdeal_server.core.user_input import page_size, read_date, read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import League, Place, Scope
from fairdeal_server.features.clubs.access import ClubAccess
from fairdeal_server.features.dailies import attempts
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Daily, Day
from fairdeal_server.features.leaderboards import results, standings
from fairdeal_server.scoring.seasons import ALL_TIME, month_of, week_of

LIVE_GAMES_SHOWN = 10


class Boards:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        self._topics = context.topics
        self._clubs = clubs = ClubAccess(context)
        self.routes: Routes = [
            Route(requests.Board, clubs.table_reader, self.board),
            Route(requests.Subscribe, clubs.table_reader, self.subscribe, follows_topic=True),
            Route(requests.Season, clubs.table_reader, self.season),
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
        variant, today = read_variant(request.variant).name, (await self._calendar.today()).date
        date = today if request.date is None else read_date(request.date)
        if date > today:
            raise Refusal(ErrorCode.NOT_FOUND, f"{date} hasn't come yet. Here it is {today}")
        span = {"week": week_of(date), "month": month_of(date)}.get(request.period)
        scope = Scope(League.of(bot=request.bots).value, variant, span.period if span else ALL_TIME)
        page = await self._store.read(
            standings.RANKED.page, scope, page_size(request.limit), request.offset, visitor.player_id, request.club
        )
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
        )

    async def _board(self, request: requests.Board, player_id: int | None) -> replies.Board:
        day, daily = await self._calendar.daily(request.variant, request.date)
        return await self._store.read(_read_board, day, daily, request, player_id)


def _read_board(
    connection: Connection, day: Day, daily: Daily, request: requests.Board, player_id: int | None
) -> replies.Board:
    scope = Scope(League.of(bot=request.bots).value, daily.variant, day.date)
    page = results.RANKED.page(connection, scope, page_size(request.limit), request.offset, player_id, request.club)
    playing, live = attempts.being_played(
        connection, daily.id, day.closes_ms, bots=request.bots, club_id=request.club, most=LIVE_GAMES_SHOWN
    )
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
    )


def _board_row(place: Place) -> rows.BoardRow:
    shown = ("game_id", "name", "status", "moves", "time_ms", "home", "points", "bot")
    return rows.BoardRow(place.rank, *(place.row[column] for column in shown))


def _season_row(place: Place) -> rows.SeasonRow:
    return rows.SeasonRow(place.rank, *(place.row[column] for column in ("name", "points", "played", "wins", "bot")))
