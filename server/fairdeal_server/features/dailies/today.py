"""Today's deals, and the days before."""

from collections.abc import Sequence

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, Routes
from fairdeal_server.core.user_input import page_size, read_date
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes, ranking
from fairdeal_server.features.clubs.access import KeyAccess, until_revoked
from fairdeal_server.features.dailies import attempts, days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.games import stored_games
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.play.record import GameInfo
from fairdeal_server.play.views import game_row
from fairdeal_server.scoring.day_bounds import GRACE


class DayLists:
    def __init__(self, context: Context, calendar: Calendar, cache: GameCache) -> None:
        self._context = context
        self._calendar = calendar
        self._cache = cache
        self.routes: Routes = [
            Route(
                requests.Today, KeyAccess(context).today_reader, self.today, live=until_revoked(Live(_today_subjects))
            ),
            Route(requests.Days, context.access.reader, self.days, live=Live(_days_subjects)),
        ]

    async def today(self, visitor: Visitor, request: requests.Today, _: Player | None) -> replies.Today:
        day = await self._calendar.today()
        (row,) = await self._rows([day], visitor.player_id)
        now = self._context.now()
        still_open = []
        if visitor.player and now < day.opens_ms + GRACE:
            still_open = await self._context.store.read(attempts.still_open, visitor.player.id, day.date, now)
        return replies.Today(
            date=day.date,
            now=to_iso(now),
            ends_at=to_iso(day.ends_ms),
            closes_at=to_iso(day.closes_ms),
            undo=day.undo,
            deals=row.deals,
            rest_day=day.is_rest_day,
            still_open=still_open,
        )

    async def days(self, visitor: Visitor, request: requests.Days, _: Player | None) -> replies.Days:
        await self._calendar.today()
        until = None if request.until is None else read_date(request.until)
        page = await self._context.store.read(days.newest_first, page_size(request.limit), request.offset, until)
        total = await self._context.store.read(days.count, until)
        return replies.Days(await self._rows(page, visitor.player_id), total)

    async def _rows(self, page: Sequence[Day], player_id: int | None) -> list[rows.DayRow]:
        dailies = [daily for day in page for daily in day.dailies.values()]

        def read(connection: Connection) -> tuple[dict[tuple[str, str], int], list[GameInfo]]:
            sizes = ranking.sizes(connection, ranking.Category.HUMANS, [day.date for day in page])
            own = stored_games.attempts(connection, player_id, [daily.id for daily in dailies]) if player_id else []
            return sizes, own

        sizes, own = await self._context.store.read(read)
        progress = await self._cache.progress(own)
        mine = {info.deal_id: game_row(info, so_far) for info, so_far in zip(own, progress, strict=True)}

        def deal(day: Day, daily: Deal) -> rows.DailyDeal:
            return rows.DailyDeal(
                variant=daily.variant,
                title=VARIANTS[daily.variant].title,
                par=daily.par,
                par_proven=daily.par_proven,
                difficulty=str(daily.difficulty),
                commitment=daily.commitment,
                finished=sizes.get((daily.variant, day.date), 0),
                mine=mine.get(daily.id),
                withdrawn=day.withdrawn.get(daily.variant, ()),
                careful=daily.careful,
                step=daily.step or 1,
            )

        return [
            rows.DayRow(
                date=day.date,
                closed=day.closed,
                annulled=day.annulled,
                deals=[deal(day, daily) for daily in day.dailies.values()],
                rest_day=day.is_rest_day,
            )
            for day in page
        ]


def _today_subjects(request: object, player_id: int | None) -> list[str]:
    """Returns the subjects of `today`.

    The boards aren't among them, or each result would be pushed to everyone on the front page.
    """
    return [changes.DAYS, changes.GAMES, *([changes.own_games_subject(player_id)] if player_id else [])]


def _days_subjects(request: requests.Days, player_id: int | None) -> list[str]:
    boards = [] if request.offset or request.until else map(changes.board_subject, VARIANTS)
    return [*_today_subjects(request, player_id), *boards]
