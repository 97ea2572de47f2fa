"""What the largest tournament's table costs, beside the board of a daily that the same players have finished.

    python -m benchmarks.tournaments [--database PostgreSQL]

The two are asked in turn, and it fails if a ratio is above 2. On a busy machine, waiting for a core brings the ratio of
times towards 1, so it also compares the server's CPU, which leaves out PostgreSQL's own.
"""

import argparse
import json
import random
import sys
import time
from statistics import median

from benchmarks.load.history import plant_history
from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import VARIANTS, Account, daily_line, plant_day
from benchmarks.load.players import granted, signed_in
from benchmarks.load.servers import DATABASES, Running, fairdeal, scratch_database
from benchmarks.load.wire import Wire
from fairdeal_rules.cards import DECK
from fairdeal_server.clock import DAY, system_clock
from fairdeal_server.db import tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.tournaments import entering, entrants, stored
from fairdeal_server.features.tournaments.plans import MOST_DEALS, Plan

ENTRANTS = 500
ASKERS = 50
ROUNDS = 6
MOST_RATIO = 2


def plant_tournament(database: Database, accounts: list[Account]) -> str:
    """A running one in which everyone has finished every deal, with made-up results. Gives its code."""
    now, chance, cards, line = system_clock(), random.Random(1), " ".join(DECK), daily_line(VARIANTS[0])
    with database.writing() as connection:
        made = entering.add(connection, Plan("Cup", VARIANTS[:1] * MOST_DEALS, "easy", 1440, True), accounts[0].id, now)
        connection.execute(tables.tournament_deals.update().values(candidate=0, cards=cards, line=" ".join(line)))
        made = stored.change(connection, made, state=stored.RUNNING, starts_ms=now, ends_ms=now + DAY)
        same = {"contest": stored.TOURNAMENT, "deal_from": stored.TOURNAMENT, "variant": VARIANTS[0], "cards": cards}
        same_too = {"undo": "not-past-a-draw", "ranked": True, "assisted": False, "par": len(line), "started_ms": now}
        games = [
            {"player_id": account.id, "tournament_deal_id": deal.id, **same, **same_too, **_result(chance, len(line))}
            for deal in stored.deals_of(connection, made.id)
            for account in accounts
        ]
        connection.execute(tables.games.insert(), games)
        entrants.recount(connection, made, accounts[0].id)
        for account in accounts[1:]:
            entrants.add(connection, made, account.id)
        if not database.file:
            connection.exec_driver_sql("ANALYZE")
    return made.code


def _result(chance: random.Random, par: int) -> dict[str, object]:
    status, moves, home = ("won", par + chance.randrange(60), 52) if chance.randrange(3) else ("lost", 40, 20)
    return {"status": status, "moves": moves, "home": home, "time_ms": chance.randrange(180_000, 1_200_000)}


async def cpu_ratio(server: Running, wires: list[Wire], requests: list[dict[str, object]]) -> float:
    """Of the second request to the first. They take turns in runs, as CPU time is counted coarsely."""
    spent = [0.0, 0.0]
    for _ in range(ROUNDS):
        for index, fields in enumerate(requests):
            before = server.cpu_seconds()
            for wire in wires:
                await granted(wire, **fields)
            spent[index] += server.cpu_seconds() - before
    return spent[1] / spent[0]


async def compare(database: Database, accounts: list[Account], date: str, code: str) -> float:
    """Gives the worst ratio."""
    tables_asked: list[dict[str, object]] = [
        {"type": "board", "variant": "vineyard", "date": date},
        {"type": "tournament", "code": code},
    ]
    pages: dict[str, dict[str, object]] = {
        "the first 50 rows": {},
        "the last 50 rows": {"offset": ENTRANTS - 50},
        "your own row": {"limit": 0},
    }
    ratios = []
    async with fairdeal(database) as server:
        wires = [await signed_in(server.port, account) for account in accounts[:: ENTRANTS // ASKERS]]
        print_head("Median time to answer", "request", "daily board, ms", "tournament, ms", "ratio", "ratio of CPU")
        for name, page in pages.items():
            took: tuple[list[float], list[float]] = [], []
            for wire in wires * ROUNDS:
                for fields, times in zip(tables_asked, took, strict=True):
                    began = time.perf_counter()
                    frame = await granted(wire, **fields, **page)
                    times.append(1000 * (time.perf_counter() - began))
                    reply = json.loads(frame)
                    if (reply["total"], len(reply["rows"])) != (ENTRANTS, page.get("limit", 50)) or not reply["me"]:
                        raise RuntimeError(f"A wrong answer: {frame[:300]!r}")
            board, tournament = map(median, took)
            ratios += [tournament / board, await cpu_ratio(server, wires, [fields | page for fields in tables_asked])]
            print_row(name, board, tournament, *(f"{ratio:.2f}" for ratio in ratios[-2:]))
    return max(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="SQLite")
    with scratch_database(parser.parse_args().database) as database:
        accounts, (yesterday,) = plant_history(database, ENTRANTS, 1, with_logs=False)
        plant_day(database)
        worst = run(compare(database, accounts, yesterday.date, plant_tournament(database, accounts)))
    if worst > MOST_RATIO:
        sys.exit(f"A tournament takes more than {MOST_RATIO} times as long as a board")


if __name__ == "__main__":
    main()
