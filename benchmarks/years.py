"""What ten years of daily play cost a club, beside one year.

python -m benchmarks.years [--database PostgreSQL]
"""

import argparse
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import product
from statistics import median

from sqlalchemy import update

from benchmarks.load.history import plant_history
from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import VARIANTS, Account, date_of, plant_day
from benchmarks.load.players import granted, signed_in
from benchmarks.load.servers import DATABASES, fairdeal, scratch_database
from fairdeal_server.db.database import Database
from fairdeal_server.db.tables import players

PLAYERS = 20
ROUNDS = 21


def _questions(organiser: Account, round_number: int) -> dict[str, dict[str, object]]:
    return {
        "profile": {"type": "profile"},
        "console_results, flagged": {"type": "console_results"},
        "console_results, of a player": {"type": "console_results", "player": organiser.id},
        "console_set_annulled": {"type": "console_set_annulled", "date": date_of(1), "annulled": round_number % 2 == 1},
    }


async def compare(organisers: dict[Database, Account]) -> None:
    took: dict[tuple[str, Database], list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        wires = {}
        for database, organiser in organisers.items():
            server = await stack.enter_async_context(fairdeal(database))
            wires[database] = await signed_in(server.port, organiser)
        names = list(_questions(organiser, 0))
        # The two take turns, so that a busy moment of the machine slows them alike.
        for name, number, database in product(names, range(ROUNDS), organisers):
            began = time.perf_counter()
            await granted(wires[database], **_questions(organisers[database], number)[name])
            took[name, database].append(1000 * (time.perf_counter() - began))
    print_head("Median time to answer", "request", "one year, ms", "ten years, ms", "ratio")
    for name in names:
        one, ten = (median(took[name, database]) for database in organisers)
        print_row(name, one, ten, ten / one)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="SQLite")
    kind = parser.parse_args().database
    with scratch_database(kind) as one, scratch_database(kind) as ten:
        organisers = {}
        for database, days in ((one, 365), (ten, 3650)):
            accounts, _ = plant_history(database, PLAYERS, days, with_logs=False, variants=VARIANTS)
            plant_day(database)
            organisers[database] = accounts[0]
            with database.writing() as connection:
                connection.execute(update(players).where(players.c.id == accounts[0].id).values(organiser=True))
        run(compare(organisers))


if __name__ == "__main__":
    main()
