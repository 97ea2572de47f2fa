"""Whether the league rewards skill, and gives everyone something to win: `python -m benchmarks.league --help`.

Twenty simulated players of rising skill play a month of dailies, as a server chooses them. Clubs are then drawn from
their games, each with its own attendance. The exit status is 1 if a target is missed.
"""

import math
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import date
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import typer
from sqlalchemy import Connection, select

from benchmarks.load.measuring import print_head, print_row
from benchmarks.load.planting import VARIANTS, daily_line, plant_dailies, plant_players
from benchmarks.suspects.honest import HONEST, Player, by_hunch, looking_ahead
from fairdeal_rules.shuffles import daily_seed
from fairdeal_rules.variants import VARIANTS as RULES
from fairdeal_server.app import subscribed_hooks
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.db.tables import title_holders
from fairdeal_server.features.dailies import days
from fairdeal_server.features.webhooks.digests import digest
from fairdeal_server.play.record import Result
from fairdeal_server.scoring.points import points
from fairdeal_server.scoring.rest_days import WEEK, is_rest_day
from fairdeal_server.scoring.seasons import dates_from, month_of, year_of
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.choosing import choose_deal
from tests.support.league import store_results

PLAYERS = 20
MONTH = month_of("2027-03-01")
YEAR = year_of(MONTH.first)
WEEKEND = ("sat", "sun")
LEAST_CORRELATION, FEWEST_TITLE_HOLDERS, FEWEST_NAMED = 0.8, 16, 18
LOST = Result("lost", moves=40, home=12, time_ms=0)  # The simulated players don't say how far a lost game came.

# By crowd, date and player: each game's moves over par, or None for a loss.
Games = dict[tuple[str, str, int], list[int | None]]


def vineyard_player(effort: float) -> Player:
    """From 0 to 1, `effort` runs from the weakest of suspects/honest.py to the best of them that looks ahead."""
    return partial(looking_ahead, sight=round(100 * 40**effort), thrift=round(70 * effort))


def usual_vineyard_player(skill: float) -> Player:
    """Returns one of the five of suspects/honest.py, which lists the weakest first."""
    players = list(HONEST["vineyard"].values())
    return players[round(skill * (len(players) - 1))]


class Crowd(NamedTuple):
    variant: str
    player: Callable[[float], Player]  # by skill, from 0 to 1
    kinds: int = PLAYERS  # how many different skills its players have
    has_target: bool = True

    def skill(self, player: int) -> float:
        return player * self.kinds // PLAYERS / (self.kinds - 1)


CROWDS = {
    "vineyard": Crowd("vineyard", usual_vineyard_player, kinds=5),
    # These two show what closer skills do. More effort brings less and less, so its square spreads the points evenly.
    "vineyard, twenty different skills": Crowd("vineyard", lambda skill: vineyard_player(skill**2), has_target=False),
    "vineyard, with half of them near the top": Crowd("vineyard", vineyard_player, has_target=False),
    # From about 14 moves over par to about 2.
    "grandfather": Crowd("grandfather", lambda skill: partial(by_hunch, doubt=2 * (1 - skill))),
}


@cache
def daily(variant: str, day: str) -> ChosenDeal:
    return choose_deal(variant, daily_seed(b"league", variant, day, 0), WEEK[date.fromisoformat(day).weekday()])


def play_month(games_each: int) -> Games:
    games: Games = {}
    for (name, crowd), day, player in product(CROWDS.items(), dates_from(MONTH.first, MONTH.last), range(PLAYERS)):
        deal, chance = daily(crowd.variant, day), random.Random(f"{crowd.variant} {day} {player}")
        logs = [crowd.player(crowd.skill(player))(deal, chance) for _ in range(games_each)]
        games[name, day, player] = [len(log) - len(deal.line) if log else None for log in logs]
    return games


def draw_attendance(chance: random.Random) -> list[float]:
    return [chance.uniform(0.55, 1) for _ in range(PLAYERS)]


def month_correlations(games: Games, crowd: str, rest_weekdays: Sequence[str], seed: int) -> tuple[float, float]:
    """Returns how one club's table follows skill, and how it follows days played."""
    chance, dates = random.Random(seed), dates_from(MONTH.first, MONTH.last)
    playing_days = [day for day in dates if not is_rest_day(day, rest_weekdays)]
    month = MONTH.counting(rest_days=len(dates) - len(playing_days))
    step = RULES[CROWDS[crowd].variant].points_step
    totals, days_played = [], []
    for player, attendance in enumerate(draw_attendance(chance)):
        played = [chance.choice(games[crowd, day, player]) for day in playing_days if chance.random() < attendance]
        results = [LOST if over is None else Result("won", moves=over, home=52, time_ms=0) for over in played]
        totals.append(month.total(points(result, par=0, step=step) for result in results))
        days_played.append(len(played))
    skills = [CROWDS[crowd].skill(player) for player in range(PLAYERS)]
    return rank_correlation(totals, skills), rank_correlation(totals, days_played)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    def mean_ranks(values: Sequence[float]) -> list[float]:
        return [sum(other < value for other in values) + values.count(value) / 2 for value in values]

    return statistics.correlation(mean_ranks(first), mean_ranks(second))


def play_year(games: Games, seed: int) -> tuple[int, int]:
    """Runs a club's year through the server's own code and database.

    Returns how many won a title, and the fewest that a month's digests named.
    """
    chance, hooks, named = random.Random(seed), subscribed_hooks(), defaultdict[str, set[str]](set)
    attendance = draw_attendance(chance)
    with TemporaryDirectory() as folder, closing(Database(database_url("", Path(folder)))) as database:
        schema.migrate(database)
        names = [account.player.name for account in plant_players(database, PLAYERS)]
        chance.shuffle(names)  # so that an account's age says nothing of its skill
        for number, today in enumerate(dates_from(YEAR.first, YEAR.last)):
            plant_dailies(database, today)
            with database.writing() as connection:
                day = days.Day(today, number, number, number, True, False, False, dailies={}, divisions=True)
                days.open_day(connection, day, VARIANTS)
                hooks.day_opened.run(connection, today)
                present = [player for player in range(PLAYERS) if chance.random() < attendance[player]]
                for variant in VARIANTS:
                    results = {names[each]: _draw_result(games, variant, today, each, chance) for each in present}
                    store_results(connection, variant, results)
                days.close(connection, hooks, today, now=number)
                named[today[:7]] |= _named_in_digest(connection, today)
        with database.reading() as connection:
            holders = len(set(connection.scalars(select(title_holders.c.player_id))))
    month_lengths = Counter(day[:7] for day in dates_from(YEAR.first, YEAR.last))
    return holders, min(len(names) for month, names in named.items() if month_lengths[month] >= 28)


def _draw_result(games: Games, variant: str, today: str, player: int, chance: random.Random) -> Result:
    """Returns one of the player's results on a like deal. Its time is made up, at about seven minutes."""
    over_par = chance.choice(list(_games_like(games, variant, today, player)))
    if over_par is None:
        return LOST
    time_ms = round(60_000 * math.exp(chance.gauss(2, 0.4)))
    return Result("won", moves=len(daily_line(variant)) + over_par, home=52, time_ms=time_ms)


def _games_like(games: Games, variant: str, today: str, player: int) -> Iterator[int | None]:
    """Yields the player's games on the month's deals of the same weekday, as levels go by the weekday."""
    for day in dates_from(MONTH.first, MONTH.last):
        if date.fromisoformat(day).weekday() == date.fromisoformat(today).weekday():
            yield from games[variant, day, player]


def _named_in_digest(connection: Connection, today: str) -> set[str]:
    names: set[str] = set()

    def note(name: str) -> str:
        names.add(name)
        return name

    day = days.find(connection, today)
    assert day
    list(digest(connection, day, None).lines(note))
    return names


def main(
    games_each: Annotated[int, typer.Option(min=1, help="For each player on each deal.")] = 2,
    clubs: Annotated[int, typer.Option(min=1, help="Drawn from those games, for the month's table.")] = 300,
    years: Annotated[int, typer.Option(min=1, help="Each of another club.")] = 3,
) -> None:
    games, misses = play_month(games_each), []
    print_head("A month's table, mean rank correlation", "game", "weekend", "with skill", "with days played")
    for name, crowd in CROWDS.items():
        for weekend, rest_weekdays in (("played", ()), ("off", WEEKEND)):
            each_club = [month_correlations(games, name, rest_weekdays, seed) for seed in range(clubs)]
            with_skill, with_days = map(statistics.mean, zip(*each_club, strict=True))
            print_row(name, weekend, f"{with_skill:.2f}", f"{with_days:.2f}")
            misses.append(crowd.has_target and with_skill < LEAST_CORRELATION)
    print_head("A year of twenty", "club", "won a title", "named in the digests of the leanest month")
    for seed in range(years):
        holders, named = play_year(games, seed)
        print_row(str(seed + 1), str(holders), str(named))
        misses.append(holders < FEWEST_TITLE_HOLDERS or named < FEWEST_NAMED)
    raise typer.Exit(any(misses))


if __name__ == "__main__":
    typer.run(main)
