"""Season tables, of one game or overall, and the chart of their leaders."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairdeal_protocol import OVERALL, ErrorCode, replies, requests, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Live, Route, Routes, Shared, same_for_all
from fairdeal_server.core.user_input import page_size, read_date, read_variant
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes, tables
from fairdeal_server.db.ranking import Category, Place, Scope
from fairdeal_server.features.clubs.access import KeyAccess, until_revoked
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.leaderboards import season_chart, season_days, standings
from fairdeal_server.limits import allowances
from fairdeal_server.scoring.seasons import ALL_TIME, Span, month_of, week_of
from fairdeal_server.text import plain_choice

AboutASeason = requests.Season | requests.SeasonChart

CHART_COST = 10  # in requests


class _Table(NamedTuple):
    scope: Scope
    span: Span | None  # None for all time
    today: str
    date: str  # that was asked for


class Seasons:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar
        reader = KeyAccess(context).table_reader
        season = Shared(partial(self._season, player_id=None), self._own_rows)
        self.routes: Routes = [
            Route(requests.Season, reader, self.season, live=until_revoked(Live(_subjects, shared=season))),
            Route(
                requests.SeasonChart,
                reader,
                self.chart,
                live=until_revoked(Live(_subjects, shared=same_for_all(self._chart))),
            ),
        ]

    async def season(self, visitor: Visitor, request: requests.Season, _: Player | None) -> replies.Season:
        return await self._season(request, visitor.player_id)

    async def chart(self, visitor: Visitor, request: requests.SeasonChart, _: Player | None) -> replies.SeasonChart:
        return await self._chart(request)

    async def _season(self, request: requests.Season, player_id: int | None) -> replies.Season:
        return await self._store.read(_read_season, await self._table(request), request, player_id)

    async def _chart(self, request: requests.SeasonChart) -> replies.SeasonChart:
        scope, span, today, _ = await self._table(request)
        allowances.charge(CHART_COST)
        chart = await self._store.read(season_chart.read, scope, _games_of(scope.variant), span, today, request.club)
        return replies.SeasonChart(scope.variant, request.period, request.club, request.bots, *chart)

    async def _table(self, request: AboutASeason) -> _Table:
        variant, today = _read_table_name(request.variant), (await self._calendar.today()).date
        date = today if request.date is None else read_date(request.date)
        if date > today:
            raise Refusal(ErrorCode.NOT_FOUND, f"{date} hasn't come yet. Here it is {today}")
        span = _span(request.period, date)
        return _Table(_scope(request, variant, span), span, today, date)

    async def _own_rows(
        self, request: requests.Season, season: replies.Season, ids: Sequence[int]
    ) -> dict[int, dict[str, object]]:
        scope = _scope(request, season.variant, _span(season.period, season.first) if season.first else None)
        places = await self._store.read(standings.RANKED.places_of, scope, ids, season.club)
        return {player_id: {"me": _row(place)} for player_id, place in places.items()}


def _read_table_name(typed: str) -> str:
    return OVERALL if plain_choice(typed) == OVERALL else read_variant(typed).name


def _games_of(table_name: str) -> list[str]:
    return list(VARIANTS) if table_name == OVERALL else [table_name]


def _subjects(request: AboutASeason, player_id: int | None) -> list[str]:
    return [*map(changes.board_subject, _games_of(_read_table_name(request.variant))), changes.DAYS]


def _span(period: requests.Period, date: str) -> Span | None:
    return {"week": week_of(date), "month": month_of(date)}.get(period)


def _scope(request: AboutASeason, variant: str, span: Span | None) -> Scope:
    return Scope(Category.of(bot=request.bots).value, variant, span.period if span else ALL_TIME)


def _read_season(
    connection: Connection, table: _Table, request: requests.Season, player_id: int | None
) -> replies.Season:
    scope, span, today, date = table
    page = standings.RANKED.page(
        connection,
        scope,
        limit=page_size(request.limit),
        offset=request.offset,
        player_id=player_id,
        club_id=request.club,
    )
    season = replies.Season(
        variant=scope.variant,
        period=request.period,
        first=span.first if span else None,
        last=span.last if span else None,
        club=request.club,
        bots=request.bots,
        offset=request.offset,
        total=page.total,
        me=_row(page.mine) if page.mine else None,
        rows=list(map(_row, page.places)),
    )
    if span:
        rest_weekdays = season_days.between(connection, span.first, span.last).rest_weekdays
        season.counted_days = span.without_rest_days(rest_weekdays).counted_days
        if scope.variant == OVERALL:
            season.earlier = days.before(connection, span.first)
        else:
            season.earlier = days.neighbours(connection, scope.variant, span.first)[0]
        if span.last < today:
            season.nearest_day = _nearest_day(connection, date)
    return season


def _nearest_day(connection: Connection, date: str) -> str | None:
    """Returns the date if it had deals, or else the nearer of the days around it that had."""
    earlier = connection.scalar(select(func.max(tables.days.c.date)).where(tables.days.c.date <= date))
    later = connection.scalar(select(func.min(tables.days.c.date)).where(tables.days.c.date >= date))
    wanted = datetime.fromisoformat(date)
    return min(filter(None, (earlier, later)), key=lambda day: abs(datetime.fromisoformat(day) - wanted), default=None)


def _row(place: Place) -> rows.SeasonRow:
    return rows.SeasonRow(place.rank, *(place.row[column] for column in ("name", "points", "played", "wins", "bot")))
