"""A week's overall table as it stood at the end of one day, whatever has been played since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from fairdeal_protocol import OVERALL
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import results
from fairdeal_server.features.leaderboards import season_days, standings
from fairdeal_server.scoring.order import shared_ranks
from fairdeal_server.scoring.seasons import days_after, week_of

# All of a table has to be counted again to know yesterday's ranks, so a longer one has none.
LONGEST_COMPARED = 200

_RESULTS = select(results.c.player_id, results.c.variant, results.c.period, results.c.points).where(
    results.c.player_id.in_(bindparam("player_ids", expanding=True)),
    results.c.variant.in_(VARIANTS),
    results.c.period.between(bindparam("first"), bindparam("last")),
    ~results.c.voided,
)


class PastRow(NamedTuple):
    rank: int
    name: str
    points: int


class Climb(NamedTuple):
    name: str
    places: int
    rank: int


def leaders(connection: Connection, date: str, club_id: int | None, *, most: int) -> list[PastRow]:
    """Returns the first few, and whoever ties with the last of them.

    Later days only add points. So the stored table is read from its top, until the rest have too few points even now.
    """
    names: dict[int, str] = {}
    best: dict[int, int] = {}  # the points as of the date, by player
    for offset in count(step=LONGEST_COMPARED):
        page = standings.RANKED.page(connection, _scope(date), limit=LONGEST_COMPARED, offset=offset, club_id=club_id)
        rows = [place.row for place in page.places]
        names |= {row["player_id"]: row["name"] for row in rows}
        best |= _points_as_of(connection, week_of(date).first, date, [row["player_id"] for row in rows])
        highest = sorted(best.values(), reverse=True)
        needed = highest[most - 1] if len(highest) >= most else 0
        best = {player_id: points for player_id, points in best.items() if points >= needed}
        if len(rows) < LONGEST_COMPARED or rows[-1]["points"] < needed:
            break
    return [PastRow(rank, names[player_id], best[player_id]) for player_id, rank in _ranks(best).items()]


def leaders_among(connection: Connection, date: str, names: Mapping[int, str]) -> list[PastRow]:
    """Returns those of the players who had the most points, if any had some. `names` is by their ids."""
    points = _points_as_of(connection, week_of(date).first, date, list(names))
    leading = [player_id for player_id, rank in _ranks(points).items() if rank == 1 and points[player_id]]
    return [PastRow(1, names[player_id], points[player_id]) for player_id in leading]


def ranks_the_day_before(connection: Connection, date: str, player_ids: Sequence[int]) -> dict[int, int]:
    """Ranks the players among themselves as they stood before this day of the week. On Monday, nobody has a rank."""
    return _ranks(_points_as_of(connection, week_of(date).first, days_after(date, -1), player_ids))


def biggest_climbs(connection: Connection, date: str, club_id: int | None) -> list[Climb]:
    """Returns those who gained the most places in the table on this day, if anyone gained any."""
    page = standings.RANKED.page(connection, _scope(date), limit=LONGEST_COMPARED, club_id=club_id)
    if page.total > LONGEST_COMPARED:
        return []
    names = {place.row["player_id"]: place.row["name"] for place in page.places}
    before = ranks_the_day_before(connection, date, list(names))
    after = _ranks(_points_as_of(connection, week_of(date).first, date, list(names)))
    climbs = [Climb(names[each], before[each] - rank, rank) for each, rank in after.items() if each in before]
    most = max((climb.places for climb in climbs), default=0)
    return [climb for climb in climbs if climb.places == most > 0]


def _scope(date: str) -> Scope:
    return Scope(Category.HUMANS.value, OVERALL, week_of(date).period)


def _ranks(points: Mapping[int, int]) -> dict[int, int]:
    """Returns the players' ranks, the best first."""
    in_order = sorted(points, key=lambda player_id: (-points[player_id], player_id))
    return dict(zip(in_order, shared_ranks([points[player_id] for player_id in in_order]), strict=True))


def _points_as_of(connection: Connection, monday: str, date: str, player_ids: Sequence[int]) -> dict[int, int]:
    """Returns the players' points in the week up to the date, without those who had played on no day that counts."""
    days = season_days.between(connection, monday, week_of(monday).last)
    week = days.counting(week_of(monday))
    by_game: dict[tuple[int, str], list[int]] = defaultdict(list)
    so_far = connection.execute(_RESULTS, {"player_ids": player_ids, "first": monday, "last": date})
    for player_id, variant, day, points in so_far:
        if days.gives_points(day):
            by_game[player_id, variant].append(points)
    totals: Counter[int] = Counter()
    for (player_id, _), daily_points in by_game.items():
        totals[player_id] += week.total(daily_points)
    return totals
