"""Who is in which division. A week is named by its Monday, and has no divisions while they are still being made."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from fairdeal_server.db.tables import division_members, division_weeks, players

SUBJECT = "divisions"  # a week's have been made

_member, _week = division_members.c, division_weeks.c
_LOWEST = select(_week.lowest_division).where(_week.week == bindparam("week"), _week.is_made)
_IS_MADE = (_week.week == _member.week) & _week.is_made
_OF_WEEK = select(_member.division).join(division_weeks, _IS_MADE).where(_member.week == bindparam("week"))
_OF_PLAYERS = _OF_WEEK.add_columns(_member.player_id).where(_member.player_id.in_(bindparam("ids", expanding=True)))
_IN_DIVISION = (_member.week == bindparam("week")) & (_member.division == bindparam("division"))
_SIZE = select(func.count()).where(_IN_DIVISION)
_MEMBERS = select(players.c.id, players.c.name).join_from(division_members, players).where(_IN_DIVISION)
_MEMBERS = _MEMBERS.where(~players.c.banned).order_by(_member.score, _member.player_id)
_BY_WEEK = (
    select(_member.week, _member.division)
    .join(division_weeks, _IS_MADE)
    .where(_member.player_id == bindparam("player_id"), _member.week >= bindparam("since"))
)


def table_subject(division: int | None) -> str:
    """Returns the subject of a new result in a division, or with None, of one by a player who has none."""
    return f"division:{division}"


def count(connection: Connection, week: str) -> int:
    return connection.scalar(_LOWEST, {"week": week}) or 0


def size(connection: Connection, week: str, division: int) -> int:
    """Counts a division's seats, also those of players who have since been banned or deleted."""
    return connection.execute(_SIZE, {"week": week, "division": division}).scalar_one()


def members(connection: Connection, week: str, division: int) -> dict[int, str]:
    """Returns the names of a division's members by their ids, in order of form and without those who are banned."""
    return {row.id: row.name for row in connection.execute(_MEMBERS, {"week": week, "division": division})}


def of_players(connection: Connection, week: str, player_ids: Sequence[int]) -> dict[int, int]:
    """Returns the division of each of the players who has one."""
    return {row.player_id: row.division for row in connection.execute(_OF_PLAYERS, {"week": week, "ids": player_ids})}


def by_week(connection: Connection, player_id: int, since: str = "") -> dict[str, int]:
    """Returns one player's division in each week in which they had one."""
    return {row.week: row.division for row in connection.execute(_BY_WEEK, {"player_id": player_id, "since": since})}
