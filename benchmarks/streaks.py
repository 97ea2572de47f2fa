"""What reading a player's streaks costs, by the length of their history and of the streak.

python -m benchmarks.streaks
"""

import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import Connection, insert

from fairdeal_rules.cards import DECK
from fairdeal_server.db import schema, tables
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.features.dailies import days
from fairdeal_server.features.leaderboards import streaks

VARIANTS = ("vineyard", "grandfather")
# Days of history, those of the streak at its end, and whether it has a checkpoint, which is then due to be moved on.
CASES = ((7, 5, False), (1000, 5, False), (1000, 365, True), (1000, 365, False))
READS = 200


def fill(connection: Connection, history: int, streak: int) -> None:
    """One player, who won both dailies on every day but the one before the streak."""
    player = {"name": "Ann", "name_key": "ann", "bot": False, "banned": False, "joined_ms": 0}
    connection.execute(insert(tables.players).values(id=1, **player))
    for back in range(history):
        day = str(date(2030, 1, 1) - timedelta(days=back))
        bounds = {"opens_ms": 0, "ends_ms": 1, "closes_ms": 2}
        connection.execute(insert(tables.days), {"date": day, "undo": True, "closed": True, "annulled": False} | bounds)
        for place, variant in enumerate(VARIANTS, 1):
            number, deal = back * len(VARIANTS) + place, {"variant": variant, "cards": " ".join(DECK)}
            daily = {"date": day, "seed": "00", "candidate": 0, "line": "", "par_proven": True, "difficulty": "easy"}
            connection.execute(insert(tables.dailies), {"id": number} | deal | daily)
            if back != streak:
                game = {"undo": "free", "ranked": True, "assisted": False, "started_ms": 0, "status": "won"}
                connection.execute(
                    insert(tables.games), {"id": number, "player_id": 1, "daily_id": number} | deal | game
                )
                result = {"variant": variant, "period": day, "league": "humans", "score": 0, "points": 0}
                connection.execute(
                    insert(tables.results), {"player_id": 1, "game_id": number, "voided": False} | result
                )


def cpu_ms(history: int, streak: int, has_checkpoint: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(database_url(None, Path(folder)))
        schema.migrate(database)
        with database.writing() as connection:
            fill(connection, history, streak)
            if has_checkpoint and (today := days.latest(connection)):
                oldest = date.fromisoformat(today.date) - timedelta(days=streaks.CHECKPOINT_DAYS)
                streaks.save_checkpoint(connection, 1, today._replace(date=str(oldest)))
        with database.reading() as connection:
            today = days.latest(connection)
            assert today
            assert streaks.of_player(connection, 1, today)[0].days == streak
            began = time.process_time()
            for _ in range(READS):
                streaks.of_player(connection, 1, today)
            spent = time.process_time() - began
        database.close()
    return 1000 * spent / READS


if __name__ == "__main__":
    costs = [cpu_ms(*case) for case in CASES]
    for (history, streak, has_checkpoint), cost in zip(CASES, costs, strict=True):
        case = f"{history:5} days of history, a streak of {streak:3}, {'a' if has_checkpoint else 'no'} checkpoint"
        print(f"{case}: {cost:.2f} ms of CPU, {cost / costs[0]:.1f}x")
