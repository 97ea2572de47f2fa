"""The top of a week's overall table as it stood at the end of one day, whatever has been played since."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

from sqlalchemy import Connection, select

from fairdeal_protocol import OVERALL
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import results
from fairdeal_server.features.leaderboards import season_days, standings
from fairdeal_server.features.webhooks.messages import NAMES_A_LINE, Leader
from fairdeal_server.scoring.order import shared_ranks
from fairdeal_server.scoring.seasons import week_of

PLAYERS_AT_A_TIME = 200


def leaders(connection: Connection, date: str, club_id: int | None) -> list[Leader]:
    """Returns the first three, and whoever ties with the third.

    Later days only add points. So the stored table is read from its top, until the rest have too few points even now.
    """
    scope = Scope(Category.HUMANS.value, OVERALL, week_of(date).period)
    names: dict[int, str] = {}
    best: dict[int, int] = {}  # the points as of the date, by player
    for offset in count(step=PLAYERS_AT_A_TIME):
        page = standings.RANKED.page(connection, scope, limit=PLAYERS_AT_A_TIME, offset=offset, club_id=club_id)
        rows = [place.row for place in page.places]
        names |= {row["player_id"]: row["name"] for row in rows}
        best |= _points_as_of(connection, date, [row["player_id"] for row in rows])
        highest = sorted(best.values(), reverse=True)
        needed = highest[NAMES_A_LINE - 1] if len(highest) >= NAMES_A_LINE else 0
        best = {player_id: points for player_id, points in best.items() if points >= needed}
        if len(rows) < PLAYERS_AT_A_TIME or rows[-1]["points"] < needed:
            break
    in_order = sorted(best, key=lambda player_id: (-best[player_id], player_id))
    ranks = shared_ranks([-best[player_id] for player_id in in_order])
    return [Leader(rank, names[player_id], best[player_id]) for rank, player_id in zip(ranks, in_order, strict=True)]


def _points_as_of(connection: Connection, date: str, player_ids: Sequence[int]) -> dict[int, int]:
    """Leaves out those who had played on no day that counts by then."""
    days = season_days.around(connection, date)
    week = days.week(date)
    so_far = select(results.c.player_id, results.c.variant, results.c.period, results.c.points).where(
        results.c.player_id.in_(player_ids),
        results.c.variant.in_(VARIANTS),
        results.c.period.between(week.first, date),
        ~results.c.voided,
    )
    by_game: dict[tuple[int, str], list[int]] = defaultdict(list)
    for player_id, variant, day, points in connection.execute(so_far):
        if days.gives_points(day):
            by_game[player_id, variant].append(points)
    totals: Counter[int] = Counter()
    for (player_id, _), daily_points in by_game.items():
        totals[player_id] += week.total(daily_points)
    return totals
