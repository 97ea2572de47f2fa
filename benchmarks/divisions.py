"""What divisions cost with 50,000 players, whose results are made up. The exit status is 1 if a target is missed.

python -m benchmarks.divisions [--database PostgreSQL] [--players 50000]
"""

import argparse
import gc
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from statistics import median

from sqlalchemy import Connection, insert, text

from benchmarks.load.history import plant_history
from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import VARIANTS, Account, date_of
from benchmarks.load.players import granted, signed_in
from benchmarks.load.servers import DATABASES, fairdeal, scratch_database
from fairdeal_server.db.database import Database
from fairdeal_server.db.tables import closed_periods
from fairdeal_server.features.league import making_divisions, titles
from fairdeal_server.scoring.divisions import FORM_WEEKS
from fairdeal_server.scoring.seasons import days_after, week_of

ASKERS = 100
LONGEST_WRITE_MS = 50
MOST_TIMES_A_BOARD = 2

_EARLIER_WEEK = """
INSERT INTO standings (player_id, variant, period, category, score, points, played, wins)
SELECT id, :variant, :period, 'humans', -(id * 7919 % 400), id * 7919 % 400, 5, 3 FROM players WHERE true
ON CONFLICT DO NOTHING
"""


def timed_writes(
    database: Database, is_waiting: Callable[[Connection], bool], go_on: Callable[[Connection], None]
) -> list[float]:
    """Does stored work to its end, and returns each write's milliseconds with its commit."""
    gc.freeze()  # A server never looks through all its objects for garbage during a write either.
    took: list[float] = []
    while True:
        with database.reading() as connection:
            if not is_waiting(connection):
                return took
        began = time.perf_counter()
        with database.writing() as connection:
            go_on(connection)
        took.append(1000 * (time.perf_counter() - began))
        if database.file:
            database.checkpoint()  # as a server does between its writes


def make_divisions_and_titles(database: Database) -> bool:
    week = week_of(date_of(0))
    with database.writing() as connection:
        for weeks_ago, variant in product(range(1, FORM_WEEKS + 1), VARIANTS):
            period = week_of(days_after(week.first, -7 * weeks_ago)).period
            connection.execute(text(_EARLIER_WEEK), {"variant": variant, "period": period})
    if database.file:
        database.checkpoint()  # The next write then shortens the long log that planting has left.
    else:
        with database.writing() as connection:  # A server's database would have done both long before.
            connection.exec_driver_sql("ANALYZE; CHECKPOINT")
    with database.writing() as connection:
        making_divisions.add_week(connection, week.first)
    making = timed_writes(database, making_divisions.is_making, making_divisions.go_on)
    with database.writing() as connection:
        closed = {"period": week.period, "first_date": week.first, "last_date": week.last, "next_division": 0}
        connection.execute(insert(closed_periods).values(closed))
    deciding = timed_writes(database, titles.is_deciding, titles.go_on)
    print_head("Holding the writer", "work", "writes", "median ms", "longest ms", "in all, s")
    for name, took in (("making the divisions", making), ("deciding their titles", deciding)):
        print_row(name, str(len(took)), median(took), max(took), sum(took) / 1000)
    return max(making) <= LONGEST_WRITE_MS


async def compare_requests(database: Database, accounts: Sequence[Account]) -> bool:
    took: dict[str, list[float]] = defaultdict(list)
    async with fairdeal(database) as server:
        for account in accounts[:: max(1, len(accounts) // ASKERS)]:
            wire = await signed_in(server.port, account)
            division = json.loads(await granted(wire, type="standing"))["division"]
            questions: dict[str, dict[str, object]] = {
                "a daily board": {"type": "board", "variant": VARIANTS[0]},
                "standing": {"type": "standing"},
                "a division's table": {"type": "season", "variant": "overall", "division": division},
                "the whole week's table": {"type": "season", "variant": "overall"},
                "champions": {"type": "champions", "limit": 10},
            }
            for name, fields in questions.items():
                began = time.perf_counter()
                await granted(wire, **fields)
                took[name].append(1000 * (time.perf_counter() - began))
    print_head("Median time to answer", "request", "ms", "against a board")
    ratios = {name: median(times) / median(took["a daily board"]) for name, times in took.items()}
    for name, times in took.items():
        print_row(name, median(times), ratios[name])
    return max(ratios["standing"], ratios["a division's table"]) <= MOST_TIMES_A_BOARD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="SQLite")
    parser.add_argument("--players", type=int, default=50_000)
    options = parser.parse_args()
    with scratch_database(options.database) as database:
        accounts, _ = plant_history(database, options.players, 2, with_logs=False, variants=VARIANTS, with_today=True)
        are_writes_short = make_divisions_and_titles(database)
        are_answers_quick = run(compare_requests(database, accounts))
    sys.exit(not (are_writes_short and are_answers_quick))


if __name__ == "__main__":
    main()
