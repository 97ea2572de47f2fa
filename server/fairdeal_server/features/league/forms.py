"""Players' forms, from their rows in the weeks' tables."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.tables import standings
from fairdeal_server.features.leaderboards import season_days
from fairdeal_server.scoring.divisions import FORM_WEEKS, WeekInGame, form
from fairdeal_server.scoring.seasons import Span, days_after, weeks_from

_ROWS = select(standings.c.player_id, standings.c.period, standings.c.points, standings.c.played).where(
    standings.c.player_id.in_(bindparam("player_ids", expanding=True)),
    standings.c.variant.in_(VARIANTS),
    standings.c.period.in_(bindparam("periods", expanding=True)),
)


def before_week(connection: Connection, monday: str, player_ids: Sequence[int]) -> dict[int, float]:
    """Returns the form with which each of the players goes into the week, if they have one."""
    weeks = weeks_from(days_after(monday, -7 * FORM_WEEKS), days_after(monday, -1))
    by_player = defaultdict(list)
    for player_id, _, week in _read(connection, player_ids, weeks):
        by_player[player_id].append(week)
    return {player_id: found for player_id, played in by_player.items() if (found := form(played)) is not None}


def by_week(connection: Connection, player_id: int, first: str, last: str) -> dict[str, float | None]:
    """Returns one player's form at the end of each week, by its Monday."""
    weeks = weeks_from(days_after(first, -7 * (FORM_WEEKS - 1)), last)
    played = _read(connection, [player_id], weeks)
    forms = {}
    for end in range(FORM_WEEKS, len(weeks) + 1):
        periods = {week.period for week in weeks[end - FORM_WEEKS : end]}
        forms[weeks[end - 1].first] = form(week for _, period, week in played if period in periods)
    return forms


def _read(
    connection: Connection, player_ids: Sequence[int], weeks: Sequence[Span]
) -> list[tuple[int, str, WeekInGame]]:
    days = season_days.between(connection, weeks[0].first, weeks[-1].last)
    counted_days = {week.period: days.counting(week).counted_days for week in weeks}
    found = connection.execute(_ROWS, {"player_ids": player_ids, "periods": list(counted_days)})
    return [
        (player_id, period, WeekInGame(points, played, counted_days[period]))
        for player_id, period, points, played in found
    ]
