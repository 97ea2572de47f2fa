from contextlib import closing

from sqlalchemy import text

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from tests.support import stored_schemas
from tests.support.races import places, resign
from tests.support.server import Clock


async def test_a_round_that_the_first_release_began_is_scored_with_its_leaver_last(start_server, tmp_path, database):
    stored_schemas.install("0001", tmp_path / "data", database)
    with closing(Database(database_url(database, tmp_path / "data"))) as stored, stored.writing() as connection:
        connection.execute(text("DELETE FROM room_members WHERE player_id = 2"))
        connection.execute(text("UPDATE games SET home = 50 WHERE id = 14"))  # so that the leaver would lead
    clock = Clock()
    clock.ms = stored_schemas.expectations("0001")[0]["now_ms"]
    server = await start_server(clock=clock, variants=tuple(VARIANTS))
    ann = await server.visitor()
    ann.name = (await ann.get("login", name="Ann", password=stored_schemas.PASSWORD))["name"]
    await resign(ann, await ann.get("race_join", code="EBXSVU"))
    assert places(await ann.get("race", code="EBXSVU")) == [(1, "Ann", 1), (2, "Zoë 李", 0)]
    assert [row["points"] for row in (await ann.get("race_scores", code="EBXSVU"))["rows"]] == [1, 0]


async def test_the_first_releases_logs_are_sealed_its_rounds_scored_and_its_reviews_dropped(organiser):
    stored_schemas.install("0001", organiser.data_dir, organiser.database)
    with closing(Database(database_url(organiser.database, organiser.data_dir))) as stored:
        with stored.writing() as connection:
            connection.execute(
                text("DELETE FROM moves WHERE game_id IN (SELECT id FROM games WHERE race_id IS NOT NULL)")
            )
            lost = "status = 'lost', moves = 0, time_ms = 1, home = CASE WHEN id = 14 THEN 5 ELSE 0 END"
            connection.execute(text(f"UPDATE games SET {lost} WHERE race_id IS NOT NULL"))
            connection.execute(text("DELETE FROM reviews"))
            connection.execute(text("""INSERT INTO reviews VALUES (1, '{"type": "review"}')"""))
        schema.migrate(stored)
        with stored.reading() as connection:
            assert connection.execute(text("SELECT count(*), count(seal) = count(*) FROM moves")).one()[1]
            assert connection.execute(text("SELECT winning_game, decided_by FROM races")).all() == [(14, "all_out")]
            assert connection.execute(text("SELECT rank, points FROM race_places ORDER BY rank")).all() == [
                (1, 2),
                (2, 0),
            ]
            assert connection.execute(text("SELECT * FROM reviews")).all() == []
