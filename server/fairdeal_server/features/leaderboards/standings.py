"""Season tables, which follow from the results and are kept up to date with them."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import BindParameter, Connection, bindparam, exists, select

from fairdeal_server.db.dialect import chunks
from fairdeal_server.db.ranking import League, RankedTable
from fairdeal_server.db.tables import days, games, players, results, standings
from fairdeal_server.scoring.seasons import ALL_TIME, CountedDay, Sums, month_of, sums_around, week_of

RANKED = RankedTable(standings, select(standings, players.c.name, players.c.bot).join(players), bucket_width=16)

_PLAYER_IDS: BindParameter[Sequence[int]] = bindparam("player_ids", expanding=True)
_COUNTED = (
    select(results.c.player_id, results.c.period, results.c.points, games.c.status, players.c.bot, players.c.banned)
    .join_from(results, games, games.c.id == results.c.game_id)
    .join(players, players.c.id == results.c.player_id)
    .where(results.c.player_id.in_(_PLAYER_IDS), results.c.variant == bindparam("variant"), ~results.c.voided)
    .where(results.c.period.between(bindparam("first"), bindparam("last")))
    .where(~exists().where(days.c.date == results.c.period, days.c.annulled))
)
_STORED = select(standings).where(
    standings.c.player_id.in_(_PLAYER_IDS),
    standings.c.variant == bindparam("variant"),
    standings.c.period.in_(bindparam("periods", expanding=True)),
)


def recount(connection: Connection, variant: str, date: str, player_ids: Sequence[int]) -> None:
    """Brings the players' week, month and all time up to date after their results on this date have changed."""
    for chunk in chunks(player_ids):
        _recount(connection, variant, date, chunk)


def _recount(connection: Connection, variant: str, date: str, player_ids: Sequence[int]) -> None:
    week, month = week_of(date), month_of(date)
    where = {
        "player_ids": player_ids,
        "variant": variant,
        "first": min(week.first, month.first),
        "last": max(week.last, month.last),
        "periods": [week.period, month.period, ALL_TIME],
    }
    counted, leagues = defaultdict(list), {}
    for player_id, day, points, status, bot, banned in connection.execute(_COUNTED, where).all():
        counted[player_id].append(CountedDay(day, points, status == "won"))
        leagues[player_id] = League.of(bot=bot, hidden=banned).value
    old = connection.execute(_STORED, where).mappings().all()
    before: dict[int, dict[str, Sums]] = defaultdict(dict)
    for row in old:
        before[row["player_id"]][row["period"]] = Sums(*(row[name] for name in Sums._fields))
    new = [
        {"player_id": player_id, "variant": variant, "league": league, "period": period, "score": -sums.points}
        | sums._asdict()
        for player_id, league in ({row["player_id"]: row["league"] for row in old} | leagues).items()
        for period, sums in sums_around(date, counted[player_id], before[player_id]).items()
        if sums.played
    ]
    RANKED.replace(connection, old, new)
