"""What a few players of a season's table had at the end of each day. The table's size doesn't add to the cost."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from fairdeal_protocol import rows
from fairdeal_server.db.ranking import Place
from fairdeal_server.db.tables import results
from fairdeal_server.features.leaderboards import season_days
from fairdeal_server.features.league.tables import Table
from fairdeal_server.scoring.seasons import dates_from, days_after, running_totals, weeks_from

LINES = 5
WEEKS_OF_ALL_TIME = 8

_POINTS = select(results.c.player_id, results.c.variant, results.c.period, results.c.points).where(
    results.c.player_id.in_(bindparam("player_ids", expanding=True)),
    results.c.variant.in_(bindparam("variants", expanding=True)),
    results.c.period.between(bindparam("first"), bindparam("last")),
    ~results.c.voided,
)


def read(
    connection: Connection, table: Table, variants: Sequence[str], today: str, around: int | None
) -> tuple[list[str], list[rows.ChartLine]]:
    """Returns the dates, from the first that had a daily, and a few lines.

    They are those around this player's row if there is one, and otherwise the leaders'.
    """
    span = table.span
    if not span:
        spans = weeks_from(days_after(today, -7 * (WEEKS_OF_ALL_TIME - 1)), today)
    elif span.kind == "year":
        spans = weeks_from(span.first, min(span.last, today))
    else:
        spans = [span]
    where = {"first": spans[0].first, "last": min(spans[-1].last, today)}
    days = season_days.between(connection, spans[0].first, spans[-1].last)
    spans = [days.counting(each) for each in spans]
    dates = dates_from(min(days.rest_weekdays, default=where["first"]), where["last"])
    places = _places(connection, table, around)
    ids = [row["player_id"] for _, row in places]
    points: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for player_id, variant, day, won in connection.execute(_POINTS, where | {"player_ids": ids, "variants": variants}):
        if days.gives_points(day):
            points[player_id, variant][day] = won
    lines = []
    for rank, row in places:
        by_game = [running_totals(spans, points[row["player_id"], variant], dates) for variant in variants]
        totals = [sum(of_games) for of_games in zip(*by_game, strict=True)]
        from_earlier_weeks = 0 if span else row["points"] - totals[-1]
        lines.append(rows.ChartLine(rank, row["name"], [from_earlier_weeks + total for total in totals]))
    return dates, lines


def _places(connection: Connection, table: Table, around: int | None) -> list[Place]:
    leaders = table.page(connection, limit=LINES, player_id=around)
    if not (mine := leaders.mine):
        return leaders.places
    first = max(0, min(mine.rank - 1 - LINES // 2, leaders.total - LINES))
    near = table.page(connection, limit=LINES, offset=first).places
    # Among many with equal points, the player's own row may lie further down.
    return near if mine in near else [*near[:-1], mine]
