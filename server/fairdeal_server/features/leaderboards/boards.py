"""Daily boards, live or not, and season tables."""

from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.topics import Topic, Topics
from fairdeal_server.core.user_input import page_size, read_code, read_date, read_variant
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import League, Place, Scope
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Daily, Day
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.leaderboards import results, standings
from fairdeal_server.scoring.points import ALL_TIME, month_of, week_of

LIVE_GAMES_SHOWN = 10


class Boards:
    def __init__(self, context: Context, calendar: Calendar, topics: Topics) -> None:
        self._store = context.store
        self._calendar = calendar
        self._topics = topics

    async def board(self, visitor: Visitor, request: requests.Board) -> replies.Board:
        return await self._board(request, visitor.player_id)

    async def subscribe(self, visitor: Visitor, request: requests.Subscribe) -> replies.Board:
        _, daily = await self._calendar.daily(request.variant, None)
        first_page = requests.Board(daily.variant, club=request.club, bots=request.bots)
        slot, for_all = changes.board_subject(daily.variant), partial(self._board, first_page, None)
        self._topics.follow(visitor, Topic(slot, (request.club, request.bots), for_all, request.club))
        return await self._board(first_page, visitor.player_id)

    async def unsubscribe(self, visitor: Visitor, request: requests.Unsubscribe) -> replies.Ok:
        slots = []
        if request.variant is not None:
            slots.append(changes.board_subject(read_variant(request.variant).name))
        if request.game is not None:
            slots.append(changes.game_subject(request.game))
        if request.code is not None:
            slots.append(changes.room_subject(read_code(request.code)))
        for slot in slots or [topic.slot for topic in self._topics.followed(visitor)]:
            self._topics.unfollow(visitor, slot)
        return replies.Ok()

    async def season(self, visitor: Visitor, request: requests.Season) -> replies.Season:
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
    playing, live = stored_games.being_played(
        connection, daily.id, day.closes_ms, bots=request.bots, club_id=request.club, most=LIVE_GAMES_SHOWN
    )
    return replies.Board(
        variant=daily.variant,
        date=day.date,
        club=request.club,
        bots=request.bots,
        par=daily.par,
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
