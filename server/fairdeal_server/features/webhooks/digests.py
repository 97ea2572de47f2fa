"""Reads what a closed day's digest says, for the whole server or for one club."""

from sqlalchemy import Connection, RowMapping, Select, func, select

from fairdeal_protocol import OVERALL
from fairdeal_server.db.ranking import League, Scope
from fairdeal_server.db.tables import club_members, players, results, streak_checkpoints
from fairdeal_server.features.dailies.days import Daily, Day
from fairdeal_server.features.leaderboards import results as boards
from fairdeal_server.features.leaderboards import standings, streaks
from fairdeal_server.features.webhooks.messages import NAMES_A_LINE, DailyOutcome, Digest, Leader, Result, Streak
from fairdeal_server.scoring.seasons import week_of

SHORTEST_STREAK = 2
STREAKS_MEASURED = 50

_HUMANS = League.HUMANS.value


def digest(connection: Connection, day: Day, club_id: int | None) -> Digest:
    week = week_of(day.date)
    table = standings.RANKED.page(connection, Scope(_HUMANS, OVERALL, week.period), NAMES_A_LINE, 0, None, club_id)
    counted = [] if day.annulled else day.dailies.values()
    return Digest(
        date=day.date,
        annulled=day.annulled,
        rest_day=day.is_rest_day,
        games=[_outcome(connection, daily, club_id) for daily in counted],
        week_is_over=day.date == week.last,
        week=[Leader(place.rank, place.row["name"], place.row["points"]) for place in table.places],
        streaks=[] if day.annulled else _longest_streaks(connection, day, club_id),
    )


def result_of(row: RowMapping) -> Result:
    return Result(*(row[name] for name in Result.__struct_fields__))


def who_played(day: Day, club_id: int | None) -> Select[int]:
    on_a_board = select(results.c.player_id).where(
        results.c.league == _HUMANS, results.c.variant.in_(day.dailies), results.c.period == day.date
    )
    if club_id:
        members = select(club_members.c.player_id).where(club_members.c.group_id == club_id)
        return on_a_board.where(results.c.player_id.in_(members)).distinct()
    return on_a_board.distinct()


def _outcome(connection: Connection, daily: Daily, club_id: int | None) -> DailyOutcome:
    scope = Scope(_HUMANS, daily.variant, daily.date)
    board = boards.RANKED.page(connection, scope, NAMES_A_LINE + 1, 0, None, club_id)
    best = [result_of(place.row) for place in board.places if place.rank == 1]
    return DailyOutcome(daily.variant, daily.par, board.total, best)


def _longest_streaks(connection: Connection, day: Day, club_id: int | None) -> list[Streak]:
    """Of those that the day added to. In a crowd, the checkpoints tell whose are worth measuring."""
    saved = streak_checkpoints.c
    longest_saved = select(func.coalesce(func.max(saved.days), 0)).where(saved.player_id == players.c.id)
    likeliest = select(players.c.id, players.c.name).where(players.c.id.in_(who_played(day, club_id)))
    likeliest = likeliest.order_by(longest_saved.scalar_subquery().desc(), players.c.id).limit(STREAKS_MEASURED)
    found = []
    for player_id, name in connection.execute(likeliest).all():
        days_played, wins = streaks.of_player(connection, player_id, day)
        for variant, streak in [(None, days_played), *wins.items()]:
            if streak.has_today and streak.days >= SHORTEST_STREAK:
                found.append(Streak(name, streak.days, variant))
    found.sort(key=lambda streak: -streak.days)
    of_days, of_wins = [each for each in found if not each.variant], [each for each in found if each.variant]
    return of_days[:NAMES_A_LINE] + of_wins[:NAMES_A_LINE]
