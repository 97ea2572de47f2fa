"""Season tables, which follow from the results and are kept up to date with them.

The overall tables are stored like a game's, under the variant `overall`, and change in the same statements.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import BindParameter, Connection, bindparam, literal, select

from fairdeal_protocol import OVERALL
from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.ranking import Category, RankedTable
from fairdeal_server.db.tables import games, players, results, standings
from fairdeal_server.features.leaderboards import season_days
from fairdeal_server.features.leaderboards.season_days import SeasonDays
from fairdeal_server.scoring.seasons import ALL_TIME, CountedDay, Sums, month_of, sums_around, week_of, year_of

RANKED = RankedTable(standings, select(standings, players.c.name, players.c.bot).join(players), bucket_width=16)

_PLAYER_IDS: BindParameter[Sequence[int]] = bindparam("player_ids", expanding=True)
_RESULTS = (
    select(results.c.player_id, results.c.period, results.c.points, games.c.status, players.c.bot, players.c.banned)
    .join_from(results, games, games.c.id == results.c.game_id)
    .join(players, players.c.id == results.c.player_id)
    .where(results.c.player_id.in_(_PLAYER_IDS), results.c.variant == bindparam("variant"), ~results.c.voided)
    .where(results.c.period.between(bindparam("first"), bindparam("last")))
)
_STORED = select(standings).where(
    standings.c.player_id.in_(_PLAYER_IDS),
    standings.c.variant.in_([bindparam("variant"), literal(OVERALL)]),
    standings.c.period.in_(bindparam("periods", expanding=True)),
)


def recount(
    connection: Connection, variant: str, date: str, player_ids: Sequence[int], days: SeasonDays | None = None
) -> None:
    """Brings the players' week, month, year and all time up to date after their results on a date have changed.

    `days` are those around the date, if the caller has read them.
    """
    days = days or season_days.around(connection, date)
    for chunk in chunks(player_ids):
        _recount(connection, variant, date, chunk, days)


def _recount(connection: Connection, variant: str, date: str, player_ids: Sequence[int], days: SeasonDays) -> None:
    week, month = days.counting(week_of(date)), days.counting(month_of(date))
    first, last = season_days.bounds_around(date)
    periods = [week.period, month.period, year_of(date).period, ALL_TIME]
    where = {"player_ids": player_ids, "variant": variant, "first": first, "last": last, "periods": periods}
    counted, categories = defaultdict(list), {}
    for player_id, day, points, status, bot, banned in connection.execute(_RESULTS, where).all():
        if days.gives_points(day):
            counted[player_id].append(CountedDay(day, points, status == "won"))
            categories[player_id] = Category.of(bot=bot, hidden=banned).value
    stored = connection.execute(_STORED, where).mappings().all()
    before: dict[tuple[int, str], dict[str, Sums]] = defaultdict(lambda: defaultdict(Sums))
    for row in stored:
        before[row["player_id"], row["variant"]][row["period"]] = Sums(*(row[name] for name in Sums._fields))
    due = []
    for player_id, category in ({row["player_id"]: row["category"] for row in stored} | categories).items():
        in_game, in_all = before[player_id, variant], before[player_id, OVERALL]
        for period, sums in sums_around(week, month, counted[player_id], in_game).items():
            overall = in_all[period].with_part_changed(in_game[period], sums)
            due += [
                {"player_id": player_id, "variant": table, "category": category, "period": period, "score": -new.points}
                | new._asdict()
                for table, new in ((variant, sums), (OVERALL, overall))
                if new.played
            ]
    RANKED.replace(connection, stored, due)
