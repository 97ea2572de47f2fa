"""Who won yesterday's dailies."""

from datetime import date, timedelta

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, same_for_all
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.leaderboards import results
from fairdeal_server.features.leaderboards.boards import board_row

MOST_TIED = 3


def winners_route(context: Context, calendar: Calendar) -> Route[requests.Winners, Player | None]:
    async def read(request: requests.Winners) -> replies.Winners:
        yesterday = date.fromisoformat((await calendar.today()).date) - timedelta(days=1)
        return await context.store.read(_read, str(yesterday))

    async def answer(visitor: Visitor, request: requests.Winners, _: Player | None) -> replies.Winners:
        return await read(request)

    return Route(requests.Winners, context.access.reader, answer, live=Live(_subjects, shared=same_for_all(read)))


def _subjects(request: requests.Winners, player_id: int | None) -> list[str]:
    """Returns the subjects of `winners`.

    Each board's isn't among them, or all of today's results would have it read again.
    """
    return [changes.DAYS, changes.GAMES, changes.BOARDS, results.LATE_RESULT]


def _read(connection: Connection, yesterday: str) -> replies.Winners:
    day = days.find(connection, yesterday)
    if not day or day.annulled:
        return replies.Winners(yesterday, closed=True, deals=[])
    deals = []
    for daily in day.dailies.values():
        scope = Scope(Category.HUMANS.value, daily.variant, day.date)
        page = results.RANKED.page(connection, scope, limit=MOST_TIED)
        best = [board_row(place) for place in page.places if place.rank == 1 and place.row["status"] == "won"]
        deals.append(rows.DealWinners(daily.variant, daily.par, page.total, best))
    return replies.Winners(day.date, day.closed, deals)
