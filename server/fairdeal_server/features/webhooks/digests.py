"""Reads what a closed day's digest says, for the whole server or for one club."""

from sqlalchemy import Connection, RowMapping, Select, func, select

from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import club_members, players, results, streak_checkpoints
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.leaderboards import results as boards
from fairdeal_server.features.leaderboards import streaks
from fairdeal_server.features.webhooks import week_tables
from fairdeal_server.features.webhooks.messages import (
    NAMES_A_LINE,
    DailyOutcome,
    Digest,
    OthersTied,
    Result,
    Streak,
    shown_leaders,
)
from fairdeal_server.scoring.seasons import week_of

SHORTEST_STREAK = 2
STREAKS_MEASURED = 50

_HUMANS = Category.HUMANS.value


def digest(connection: Connection, day: Day, club_id: int | None) -> Digest:
    week, tied_in_week = shown_leaders(week_tables.leaders(connection, day.date, club_id))
    found = [] if day.annulled else _longest_streaks(connection, day, club_id)
    of_days, tied_in_days = _shown_streaks([streak for streak in found if not streak.variant])
    of_wins, tied_in_wins = _shown_streaks([streak for streak in found if streak.variant])
    counted = [] if day.annulled else day.dailies.values()
    return Digest(
        date=day.date,
        annulled=day.annulled,
        rest_day=day.is_rest_day,
        games=[_outcome(connection, daily, club_id) for daily in counted],
        week_is_over=day.date == week_of(day.date).last,
        week=week,
        streaks=of_days + of_wins,
        others_tied=OthersTied(week=tied_in_week, days_played=tied_in_days, wins=tied_in_wins),
    )


def result_of(row: RowMapping) -> Result:
    return Result(*(row[name] for name in Result.__struct_fields__))


def who_played(day: Day, club_id: int | None) -> Select[int]:
    on_a_board = select(results.c.player_id).where(
        results.c.category == _HUMANS, results.c.variant.in_(day.dailies), results.c.period == day.date
    )
    return _within_club(on_a_board, club_id).distinct()


def _within_club(of_results: Select[int], club_id: int | None) -> Select[int]:
    if not club_id:
        return of_results
    members = select(club_members.c.player_id).where(club_members.c.group_id == club_id)
    return of_results.where(results.c.player_id.in_(members))


def _outcome(connection: Connection, daily: Deal, club_id: int | None) -> DailyOutcome:
    scope = Scope(_HUMANS, daily.variant, daily.label)
    board = boards.RANKED.page(connection, scope, limit=NAMES_A_LINE + 1, club_id=club_id)
    best = [result_of(place.row) for place in board.places if place.rank == 1]
    share_first = len(best)
    if share_first > NAMES_A_LINE:
        tied = (
            select(func.count()).select_from(results).filter_by(**scope._asdict(), score=board.places[0].row["score"])
        )
        share_first = connection.execute(_within_club(tied, club_id)).scalar_one()
    return DailyOutcome(daily.variant, daily.par, played=board.total, best=best, share_first=share_first)


def _longest_streaks(connection: Connection, day: Day, club_id: int | None) -> list[Streak]:
    """Returns the longest of the streaks that the day added to.

    In a crowd, the checkpoints tell whose are worth measuring.
    """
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
    return sorted(found, key=lambda streak: -streak.days)


def _shown_streaks(longest_first: list[Streak]) -> tuple[list[Streak], int]:
    """Returns those that a line names, and how many other players have one as long as the last."""
    shown, rest = longest_first[:NAMES_A_LINE], longest_first[NAMES_A_LINE:]
    tied = {streak.name for streak in rest if streak.days == shown[-1].days}
    return shown, len(tied - {streak.name for streak in shown})
