"""What a season's leaders had at the end of each day. It reads a few players' results of a few weeks, at any size."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import Connection, bindparam, select

from fairdeal_protocol import rows
from fairdeal_server.db.ranking import Scope
from fairdeal_server.db.tables import results
from fairdeal_server.features.leaderboards import season_days, standings
from fairdeal_server.scoring.seasons import Span, dates_from, running_totals, week_of

LEADERS = 5
WEEKS_OF_ALL_TIME = 8

_POINTS = select(results.c.player_id, results.c.variant, results.c.period, results.c.points).where(
    results.c.player_id.in_(bindparam("player_ids", expanding=True)),
    results.c.variant.in_(bindparam("variants", expanding=True)),
    results.c.period.between(bindparam("first"), bindparam("last")),
    ~results.c.voided,
)


def read(
    connection: Connection, scope: Scope, variants: Sequence[str], span: Span | None, today: str, club_id: int | None
) -> tuple[list[str], list[rows.ChartLine]]:
    """Returns the dates, from the first that had a daily, and a line for each leader. No `span` stands for all time."""
    spans = [span] if span else _last_weeks(today)
    where = {"first": spans[0].first, "last": min(spans[-1].last, today)}
    days = season_days.between(connection, spans[0].first, spans[-1].last)
    spans = [each.without_rest_days(days.rest_weekdays) for each in spans]
    dates = dates_from(min(days.rest_weekdays, default=where["first"]), where["last"])
    leaders = standings.RANKED.page(connection, scope, limit=LEADERS, club_id=club_id).places
    ids = [row["player_id"] for _, row in leaders]
    points: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for player_id, variant, day, won in connection.execute(_POINTS, where | {"player_ids": ids, "variants": variants}):
        if days.gives_points(day):
            points[player_id, variant][day] = won
    lines = []
    for rank, row in leaders:
        by_game = [running_totals(spans, points[row["player_id"], variant], dates) for variant in variants]
        totals = [sum(of_games) for of_games in zip(*by_game, strict=True)]
        from_earlier_weeks = 0 if span else row["points"] - totals[-1]
        lines.append(rows.ChartLine(rank, row["name"], [from_earlier_weeks + total for total in totals]))
    return dates, lines


def _last_weeks(today: str) -> list[Span]:
    days = (date.fromisoformat(today) - timedelta(weeks=ago) for ago in reversed(range(WEEKS_OF_ALL_TIME)))
    return [week_of(str(day)) for day in days]
