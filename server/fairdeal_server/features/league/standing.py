"""A player's own place in this week's table, and who is next to catch."""

from sqlalchemy import Connection

from fairdeal_protocol import OVERALL, replies, requests
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, signed_in
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.ranking import Category, Page, Place, Scope
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.leaderboards.standings import RANKED
from fairdeal_server.features.league import divisions, week_tables
from fairdeal_server.features.league.tables import division_page, season_row
from fairdeal_server.features.league.week_tables import LONGEST_COMPARED
from fairdeal_server.scoring.seasons import days_after, week_of


def standing_route(context: Context, calendar: Calendar) -> Route[requests.Standing, Player]:
    async def answer(visitor: Visitor, request: requests.Standing, me: Player) -> replies.Standing:
        return await context.store.read(_read, me, (await calendar.today()).date)

    return Route(requests.Standing, signed_in, answer, live=Live(_subjects, subjects_in=_subjects_of_table))


def _subjects(request: requests.Standing, player_id: int | None) -> list[str]:
    return [changes.own_games_subject(player_id or ""), changes.DAYS, changes.BOARDS, changes.GAMES, divisions.SUBJECT]


def _subjects_of_table(standing: replies.Standing) -> list[str]:
    """Returns the subject of the rivals' results. In a long table, each would have everyone's standing read again."""
    return [divisions.table_subject(standing.division)] if standing.total <= LONGEST_COMPARED else []


def _read(connection: Connection, me: Player, today: str) -> replies.Standing:
    week = week_of(today)
    scope = Scope(Category.of(bot=me.bot).value, OVERALL, week.period)
    week_before = days_after(week.first, -7)
    division_in = divisions.by_week(connection, me.id, since=week_before)
    if division := division_in.get(week.first):
        page = division_page(connection, scope, divisions.members(connection, week.first, division), player_id=me.id)
    else:
        page = RANKED.page(connection, scope, limit=LONGEST_COMPARED, player_id=me.id)
    above = _above(connection, scope, page)
    return replies.Standing(
        first=week.first,
        last=week.last,
        division=division,
        divisions=0 if me.bot else divisions.count(connection, week.first),
        last_division=division_in.get(week_before),
        total=page.total,
        rank=page.mine.rank if page.mine else None,
        points=page.mine.row["points"] if page.mine else 0,
        change=_change(connection, page, today),
        above=season_row(above, division) if above else None,
    )


def _above(connection: Connection, scope: Scope, page: Page) -> Place | None:
    if not page.mine or page.mine.rank == 1:
        return None
    index = page.mine.rank - 2  # A rank is one more than the rows with more points.
    if index < len(page.places):
        return page.places[index]
    return RANKED.page(connection, scope, limit=1, offset=index).places[0]


def _change(connection: Connection, page: Page, today: str) -> int | None:
    if not page.mine or page.total > len(page.places):
        return None
    before = week_tables.ranks_the_day_before(connection, today, [place.row["player_id"] for place in page.places])
    rank_before = before.get(page.mine.row["player_id"])
    return None if rank_before is None else rank_before - page.mine.rank
