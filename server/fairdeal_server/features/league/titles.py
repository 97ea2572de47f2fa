"""Decides who holds the title of each week, month and year, and of each division.

A period that is over gets a row in `closed_periods`. Its titles are then decided, a few to a commit: `next_division` is
the next that is due, and null once all are. `digest_date` is the day whose digest tells the chat.

A holder whose account is deleted stays as a row without a player. It holds the title whenever its points are the
title's, so a decision that is made anew can take the title from it, and give it back.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from fairdeal_protocol import OVERALL
from fairdeal_server.clock import SetBack
from fairdeal_server.core.visitor import Player
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import insert_if_new
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import closed_periods, days, standings, title_holders, titles
from fairdeal_server.features.leaderboards import recounts
from fairdeal_server.features.leaderboards.standings import RANKED
from fairdeal_server.features.league import divisions
from fairdeal_server.play.record import GameInfo
from fairdeal_server.scoring.divisions import FEWEST_FOR_A_TITLE
from fairdeal_server.scoring.seasons import days_after, spans_of, week_of

SUBJECT = "titles"
WHOLE_SERVER = 0  # in place of a division
TITLES_AT_ONCE = 5

_DAYS_LOOKED_BACK = 7  # After a pause, the last day that was played may be any of its week.
_period, _holder = closed_periods.c, title_holders.c
_UNDECIDED = select(closed_periods).where(_period.next_division.is_not(None)).order_by(_period.first_date)
_TITLE = select(titles).where(titles.c.period == bindparam("period"), titles.c.division == bindparam("division"))
_IS_OF_TITLE = _holder.title_id == bindparam("title")
_BEST_OF_THE_GONE = select(func.max(_holder.points)).where(_IS_OF_TITLE, _holder.player_id.is_(None))
_DELETE_PRESENT_HOLDERS = delete(title_holders).where(_IS_OF_TITLE, _holder.player_id.is_not(None))
_SET_POINTS = update(titles).where(titles.c.id == bindparam("title"))
_COUNT_TITLES = (
    update(closed_periods)
    .where(_period.period == bindparam("of_period"))
    .values(title_count=_period.title_count + bindparam("more"))
)

ClosedPeriod = Row[*tuple[Any, ...]]


def close_periods(connection: Connection, date: str) -> None:
    """Closes the periods that are over, as this day opens or closes, and begins to decide their titles."""
    through = _closed_through(connection)
    newest = select(days.c.date).where(days.c.date <= through).order_by(days.c.date.desc()).limit(_DAYS_LOOKED_BACK)
    spans = {span for day in connection.scalars(newest) for span in spans_of(day) if span.last <= through}
    for span in spans:
        period = {"period": span.period, "first_date": span.first, "last_date": span.last}
        to_do = {"digest_date": date, "next_division": WHOLE_SERVER}
        connection.execute(insert_if_new(connection, closed_periods), period | to_do)
    go_on(connection)


def is_deciding(connection: Connection) -> bool:
    return bool(_ready_to_decide(connection))


def go_on(connection: Connection) -> None:
    left = TITLES_AT_ONCE
    for period in _ready_to_decide(connection):
        last_division = divisions.count(connection, period.first_date) if _is_week(period) else WHOLE_SERVER
        due = range(period.next_division, last_division + 1)
        for division in due[:left]:
            _decide(connection, period, division)
        progress = update(closed_periods).where(_period.period == period.period)
        connection.execute(progress.values(next_division=due[left] if len(due) > left else None))
        left = max(0, left - len(due))


def decide_after_annulment(connection: Connection, date: str) -> None:
    periods = [span.period for span in spans_of(date)]
    connection.execute(update(closed_periods).where(_period.period.in_(periods)).values(next_division=WHOLE_SERVER))
    go_on(connection)


def decide_after_voiding(connection: Connection, info: GameInfo) -> None:
    periods = [span.period for span in spans_of(str(info.date))]
    division_in = divisions.by_week(connection, info.player_id, since=week_of(str(info.date)).first)
    for period in connection.execute(select(closed_periods).where(_period.period.in_(periods))).all():
        for division in _tables_of_player(period, division_in):
            _decide(connection, period, division)


def decide_after_ban(connection: Connection, player: Player) -> None:
    """Decides anew the titles that a banned player holds, or those that they would hold now that the ban is lifted."""
    if player.banned:
        held = select(closed_periods, titles.c.division).select_from(closed_periods.join(titles).join(title_holders))
        for period in connection.execute(held.where(_holder.player_id == player.id)).all():
            _decide(connection, period, period.division)
        return
    division_in = divisions.by_week(connection, player.id)
    played = select(closed_periods, standings.c.points).join(standings, standings.c.period == _period.period)
    played = played.where(standings.c.player_id == player.id, standings.c.variant == OVERALL)
    for period in connection.execute(played).all():
        for division in _tables_of_player(period, division_in):
            title = connection.execute(_TITLE, {"period": period.period, "division": division}).first()
            if not title or period.points >= title.points:
                _decide(connection, period, division)


def keep_without_name(connection: Connection, player: Player) -> None:
    connection.execute(update(title_holders).where(_holder.player_id == player.id).values(player_id=None))
    changes.announce(connection, SUBJECT)


def reopen_periods(connection: Connection, set_back: SetBack) -> None:
    """Takes back the titles of the periods that only a wrong clock had ended."""
    connection.execute(delete(closed_periods).where(_period.last_date > _closed_through(connection)))
    changes.announce(connection, SUBJECT)


def _closed_through(connection: Connection) -> str:
    """Returns the last date up to which nothing can be played any more."""
    if first_open := connection.scalar(select(func.min(days.c.date)).where(~days.c.closed)):
        return days_after(first_open, -1)
    return connection.scalar(select(func.max(days.c.date))) or ""


def _ready_to_decide(connection: Connection) -> Sequence[ClosedPeriod]:
    """Returns the next few periods whose titles are due. None is ready while the tables are being recounted."""
    return [] if recounts.is_recounting(connection) else connection.execute(_UNDECIDED.limit(TITLES_AT_ONCE)).all()


def _is_week(period: ClosedPeriod) -> bool:
    return bool(period.period == week_of(period.first_date).period)


def _tables_of_player(period: ClosedPeriod, division_in: dict[str, int]) -> list[int]:
    if _is_week(period) and period.first_date in division_in:
        return [WHOLE_SERVER, division_in[period.first_date]]
    return [WHOLE_SERVER]


def _decide(connection: Connection, period: ClosedPeriod, division: int) -> None:
    points, leaders = _leaders(connection, period, division)
    which = {"period": period.period, "division": division}
    if title := connection.execute(_TITLE, which).first():
        title_id = title.id
        connection.execute(_DELETE_PRESENT_HOLDERS, {"title": title_id})
        best = max(points, connection.scalar(_BEST_OF_THE_GONE, {"title": title_id}) or 0)
        if best:
            connection.execute(_SET_POINTS, {"title": title_id, "points": best})
        else:
            connection.execute(delete(titles).where(titles.c.id == title_id))
            connection.execute(_COUNT_TITLES, {"of_period": period.period, "more": -1})
    elif best := points:
        title_id = connection.execute(insert(titles).returning(titles.c.id), which | {"points": best}).scalar_one()
        connection.execute(_COUNT_TITLES, {"of_period": period.period, "more": 1})
    if best and points == best:
        holders = [{"title_id": title_id, "player_id": player_id, "points": points} for player_id in leaders]
        connection.execute(insert(title_holders), holders)
    changes.announce(connection, SUBJECT)


def _leaders(connection: Connection, period: ClosedPeriod, division: int) -> tuple[int, Sequence[int]]:
    """Returns the most points in the table, and the ids of those who have them."""
    scope = Scope(Category.HUMANS.value, OVERALL, period.period)
    if division == WHOLE_SERVER:
        if not (top := RANKED.page(connection, scope, limit=1).places):
            return 0, []
        tied = select(standings.c.player_id).filter_by(**scope._asdict(), score=top[0].row["score"])
        return top[0].row["points"], connection.scalars(tied).all()
    if divisions.size(connection, period.first_date, division) < FEWEST_FOR_A_TITLE:
        return 0, []
    places = RANKED.among(connection, scope, list(divisions.members(connection, period.first_date, division)))
    leaders = [place.row for place in places if place.rank == 1]
    return leaders[0]["points"] if leaders else 0, [row["player_id"] for row in leaders]
