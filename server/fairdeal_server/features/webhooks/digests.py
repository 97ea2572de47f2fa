"""Reads what a closed day's digest says, for the whole server or for one club."""

from collections.abc import Sequence

from sqlalchemy import Connection, RowMapping, Select, func, select

from fairdeal_server.db.ranking import Category, Scope
from fairdeal_server.db.tables import club_members, players, results, streak_checkpoints
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.leaderboards import personal_bests, streaks
from fairdeal_server.features.leaderboards import results as boards
from fairdeal_server.features.league import champions, divisions, week_tables
from fairdeal_server.features.webhooks.messages import (
    NAMES_A_LINE,
    Climb,
    DailyOutcome,
    Digest,
    DivisionLeaders,
    Leader,
    OthersTied,
    PersonalBest,
    Result,
    Streak,
    shown_leaders,
)
from fairdeal_server.scoring.seasons import week_of

SHORTEST_STREAK = 2
PLAYERS_MEASURED = 50  # for their streaks and their personal bests
CHAMPIONS = 3  # of a week, a month and a year
DIVISIONS_SHOWN = 5
BESTS_SHOWN = 4

_HUMANS = Category.HUMANS.value


def digest(connection: Connection, day: Day, club_id: int | None) -> Digest:
    leaders = week_tables.leaders(connection, day.date, club_id, most=NAMES_A_LINE)
    week, tied_in_week = shown_leaders([Leader(**row._asdict()) for row in leaders])
    week_is_over = day.date == week_of(day.date).last
    climbs = week_tables.biggest_climbs(connection, day.date, club_id)
    found = [] if day.annulled else _longest_streaks(connection, day, club_id)
    of_days, tied_in_days = _shown_streaks([streak for streak in found if not streak.variant])
    of_wins, tied_in_wins = _shown_streaks([streak for streak in found if streak.variant])
    counted = [] if day.annulled else day.dailies.values()
    return Digest(
        date=day.date,
        annulled=day.annulled,
        rest_day=day.is_rest_day,
        games=[_outcome(connection, daily, club_id) for daily in counted],
        week_is_over=week_is_over,
        week=week,
        streaks=of_days + of_wins,
        others_tied=OthersTied(week=tied_in_week, days_played=tied_in_days, wins=tied_in_wins),
        titles=champions.for_digest(connection, day.date, club_id, most=CHAMPIONS + DIVISIONS_SHOWN),
        divisions=[] if week_is_over else _division_leaders(connection, day.date, club_id),
        climbs=[Climb(**climb._asdict()) for climb in climbs[:NAMES_A_LINE]],
        bests=_personal_bests(connection, day, club_id),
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


def _division_leaders(connection: Connection, date: str, club_id: int | None) -> list[DivisionLeaders]:
    """Returns the leaders of the first few divisions. A club hears only of those who are its members."""
    week = week_of(date).first
    numbers: Sequence[int] = range(1, divisions.count(connection, week) + 1)
    in_club: dict[int, str] = {}
    if club_id:
        members = select(players.c.id, players.c.name).join(club_members).where(club_members.c.group_id == club_id)
        in_club = {member.id: member.name for member in connection.execute(members)}
        numbers = sorted(set(divisions.of_players(connection, week, list(in_club)).values()))
    found = []
    for division in numbers[:DIVISIONS_SHOWN]:
        leaders = week_tables.leaders_among(connection, date, divisions.members(connection, week, division))
        if names := [row.name for row in leaders if not club_id or row.name in in_club.values()]:
            found.append(DivisionLeaders(division, names, leaders[0].points))
    return found


def _personal_bests(connection: Connection, day: Day, club_id: int | None) -> list[PersonalBest]:
    """Returns one best for each of a few players. In a crowd, only the newest accounts are looked at."""
    played = select(players.c.id, players.c.name).where(players.c.id.in_(who_played(day, club_id)))
    found: list[PersonalBest] = []
    for player_id, name in connection.execute(played.order_by(players.c.id.desc()).limit(PLAYERS_MEASURED)).all():
        bests = [
            PersonalBest(name, variant, best)
            for variant in day.dailies
            for best in personal_bests.set_on(connection, player_id, variant, day.date)
        ]
        found += bests[:1]
    return found[:BESTS_SHOWN]


def _longest_streaks(connection: Connection, day: Day, club_id: int | None) -> list[Streak]:
    """Returns the longest of the streaks that the day added to.

    In a crowd, the checkpoints tell whose are worth measuring.
    """
    saved = streak_checkpoints.c
    longest_saved = select(func.coalesce(func.max(saved.days), 0)).where(saved.player_id == players.c.id)
    likeliest = select(players.c.id, players.c.name).where(players.c.id.in_(who_played(day, club_id)))
    likeliest = likeliest.order_by(longest_saved.scalar_subquery().desc(), players.c.id).limit(PLAYERS_MEASURED)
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
