"""Makes a week's divisions, a few hundred players to a commit. A club's are made in the commit that opens the week.

First every player's form is stored, as a member who has no division yet. `forms_through` is the last player who is
done, and null once all are. Then the members are placed in order, and `placed` counts them.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, exists, insert, select, update

from fairdeal_server.clock import SetBack
from fairdeal_server.db import changes
from fairdeal_server.db.dialect import chunks, insert_if_new
from fairdeal_server.db.tables import days, division_members, division_weeks, players
from fairdeal_server.features.accounts.players import MAY_SIGN_IN
from fairdeal_server.features.dailies.days import before as day_before
from fairdeal_server.features.league import divisions, forms
from fairdeal_server.play.record import FinishedGame
from fairdeal_server.scoring.divisions import FEWEST_PLAYERS, LARGEST_WITH_NEWCOMERS, division_at
from fairdeal_server.scoring.seasons import week_of

PLAYERS_AT_ONCE = 100

_NOT_PLACED = 0  # in place of a division
_NO_FORM = 1  # A score is minus the form, so these members come last.

_member = division_members.c
_WEEK = select(division_weeks).where(division_weeks.c.week == bindparam("week"))
_UNFINISHED = select(division_weeks).where(~division_weeks.c.is_made).limit(1)
_PEOPLE = select(players.c.id).where(~players.c.bot, MAY_SIGN_IN)
_PEOPLE_AMONG = _PEOPLE.where(players.c.id.in_(bindparam("ids", expanding=True)))
_WAITING = (
    select(_member.id, _member.score)
    .where(_member.week == bindparam("week"), _member.division == _NOT_PLACED)
    .order_by(_member.score, _member.player_id)
)
_PLACE = update(division_members).where(_member.id == bindparam("member_id"))

Week = Row[*tuple[Any, ...]]


def after_opening(connection: Connection, date: str) -> None:
    """Begins to make the divisions, if this is the first day of its week to open and the setting was on."""
    monday = week_of(date).first
    is_wanted = connection.scalar(select(days.c.divisions).where(days.c.date == date))
    if is_wanted and (day_before(connection, date) or "") < monday:
        add_week(connection, monday)
        go_on(connection)


def add_week(connection: Connection, monday: str) -> None:
    nothing_yet = {"forms_through": 0, "with_form": 0, "placed": 0, "lowest_division": 0, "is_made": False}
    connection.execute(insert(division_weeks).values(week=monday, **nothing_yet))


def is_making(connection: Connection) -> bool:
    return connection.execute(_UNFINISHED).first() is not None


def go_on(connection: Connection) -> None:
    if not (week := connection.execute(_UNFINISHED).first()):
        return
    if week.forms_through is not None:
        week = _store_forms(connection, week)
    if week.forms_through is not None:
        return
    if week.with_form < FEWEST_PLAYERS:
        connection.execute(delete(division_weeks).where(division_weeks.c.week == week.week))
    elif _place(connection, week, most=PLAYERS_AT_ONCE) < PLAYERS_AT_ONCE:
        _change(connection, week, is_made=True)
        changes.announce(connection, divisions.SUBJECT)


def admit(connection: Connection, finished: Sequence[FinishedGame]) -> None:
    """Gives a division to those who have none at their first result of the week, and tells the tables' followers."""
    by_week = defaultdict(list)
    for game in finished:
        by_week[week_of(str(game.info.date)).first].append(game.info.player_id)
    for monday, player_ids in by_week.items():
        week = connection.execute(_WEEK, {"week": monday}).first()
        for some in chunks(player_ids):
            division_of = _admit(connection, week, some) if week else {}
            changes.announce(connection, *(divisions.table_subject(division_of.get(each)) for each in some))


def forget_withdrawn_weeks(connection: Connection, set_back: SetBack) -> None:
    """Deletes the divisions of the weeks that only a wrong clock had opened."""
    connection.execute(delete(division_weeks).where(~exists().where(days.c.date >= division_weeks.c.week)))


def _admit(connection: Connection, week: Week, player_ids: Sequence[int]) -> dict[int, int]:
    """Returns the players' divisions. While those are being made, newcomers are only put in line."""
    division_of = divisions.of_players(connection, week.week, player_ids)
    without = [player_id for player_id in player_ids if player_id not in division_of]
    if not without or not (people := connection.scalars(_PEOPLE_AMONG, {"ids": without}).all()):
        return division_of
    rows = [_new_member(week, player_id, _NO_FORM) for player_id in people]
    connection.execute(insert_if_new(connection, division_members), rows)
    if week.is_made:
        _place(connection, week, most=len(people))
        changes.announce(connection, *map(changes.own_games_subject, people))
    return divisions.of_players(connection, week.week, player_ids)


def _store_forms(connection: Connection, week: Week) -> Week:
    next_people = _PEOPLE.where(players.c.id > week.forms_through).order_by(players.c.id).limit(PLAYERS_AT_ONCE)
    ids = connection.scalars(next_people).all()
    if form_of := forms.before_week(connection, week.week, ids):
        # One who has already finished a game of the new week was put in line as a newcomer.
        is_newcomer = (_member.week == week.week) & (_member.division == _NOT_PLACED) & (_member.score == _NO_FORM)
        connection.execute(delete(division_members).where(is_newcomer, _member.player_id.in_(form_of)))
        rows = [_new_member(week, player_id, -form) for player_id, form in form_of.items()]
        connection.execute(insert(division_members), rows)
    through = ids[-1] if len(ids) == PLAYERS_AT_ONCE else None
    return _change(connection, week, forms_through=through, with_form=week.with_form + len(form_of))


def _place(connection: Connection, week: Week, *, most: int) -> int:
    """Gives the next members their divisions, and returns how many those were."""
    waiting = connection.execute(_WAITING.limit(most), {"week": week.week}).all()
    with_form = [member.id for member in waiting if member.score != _NO_FORM]
    if with_form:
        places = enumerate(with_form, week.placed)
        rows = [{"member_id": member, "division": division_at(place, week.with_form)} for place, member in places]
        connection.execute(_PLACE, rows)
        week = _change(connection, week, placed=week.placed + len(with_form), lowest_division=rows[-1]["division"])
    if newcomers := [member.id for member in waiting if member.score == _NO_FORM]:
        _place_in_lowest(connection, week, newcomers)
    return len(waiting)


def _place_in_lowest(connection: Connection, week: Week, member_ids: Sequence[int]) -> None:
    lowest = week.lowest_division
    size, rows = divisions.size(connection, week.week, lowest), []
    for member_id in member_ids:
        if size >= LARGEST_WITH_NEWCOMERS:
            lowest, size = lowest + 1, 0
        rows.append({"member_id": member_id, "division": lowest})
        size += 1
    connection.execute(_PLACE, rows)
    _change(connection, week, lowest_division=lowest)


def _new_member(week: Week, player_id: int, score: float) -> dict[str, object]:
    return {"week": week.week, "player_id": player_id, "division": _NOT_PLACED, "score": score}


def _change(connection: Connection, week: Week, **values: object) -> Week:
    changed = update(division_weeks).where(division_weeks.c.week == week.week).values(values)
    return connection.execute(changed.returning(division_weeks)).one()
