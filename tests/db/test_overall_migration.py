import sqlite3
from contextlib import closing

from fairdeal_rules.variants import VARIANTS
from tests.support import stored_schemas
from tests.support.server import Clock

COLUMNS = {
    "results": "player_id, variant, period, {category}, score, points, game_id",
    "standings": "player_id, variant, period, {category}, score, points, played, wins",
    "tallies": "{category}, variant, period, bucket, size",
}


def rows_of_games(execute, category="category"):
    was_there = "variant <> 'overall' AND substr(period, 1, 4) <> 'year'"
    queries = (f"SELECT {columns} FROM {table} WHERE {was_there}" for table, columns in COLUMNS.items())
    return [sorted(map(tuple, execute(query.format(category=category)))) for query in queries]


async def test_the_first_schema_keeps_its_tables_and_gains_overall_ones(start_server, tmp_path, database, organiser):
    stored_schemas.install("0001", tmp_path / "data", database)
    with closing(sqlite3.connect(tmp_path / "data/fairdeal.db")) as connection:
        before = rows_of_games(connection.execute, category="league")
    assert all(before)
    clock = Clock()
    clock.ms = stored_schemas.expectations("0001")[0]["now_ms"]
    server = await start_server(clock=clock, variants=tuple(VARIANTS))
    with server.database.reading() as connection:
        assert rows_of_games(connection.exec_driver_sql) == before

    visitor = await server.visitor()
    for period in ("week", "month", "year", "all"):
        rows = (await visitor.get("season", variant="overall", period=period))["rows"]
        assert [tuple(row.values())[:6] for row in rows] == [
            (1, "Ann", 101, 2, 1, False),
            (2, "Zoë 李", 3, 2, 0, False),
        ]
        assert (await visitor.get("season", variant="overall", period=period, bots=True))["total"] == 1
    assert await organiser.does("check") == "Nothing differs.\n"
