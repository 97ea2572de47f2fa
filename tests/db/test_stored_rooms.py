from contextlib import closing

from sqlalchemy import text

from fairdeal_server.db.database import Database, database_url
from fairdeal_server.rules.variants import VARIANTS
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
