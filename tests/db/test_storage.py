import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, insert, select, text

from fairdeal_server.db import tables
from fairdeal_server.db.database import Conflict
from fairdeal_server.db.writer import BulkWrite
from fairdeal_server.net.server import StartError, running


async def test_the_models_match_the_migrations(server):
    with server.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


async def test_commits_are_durable(server):
    asked = "PRAGMA synchronous" if server.database.file else "SHOW synchronous_commit"
    assert await server.app.context.store.write(lambda connection: connection.scalar(text(asked))) in (2, "on")


async def test_a_newer_database_is_refused_untouched(server, ann):
    await server.stop()
    with server.database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    server.database.close()
    before = server.database.file and server.database.file.read_bytes()
    with pytest.raises(StartError, match="newer Fairdeal"):
        async with running(server.settings):
            pass
    assert before == (server.database.file and server.database.file.read_bytes())
    with server.database.reading() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


async def test_waiting_writes_share_a_commit_and_a_failing_one_spares_its_neighbours(server):
    store, batches = server.app.context.store, []

    def add(connection, names):
        batches.append(len(names))
        connection.execute(insert(tables.secrets), [{"name": name, "value": ""} for name in names])
        return names

    def add_and_fail(connection):
        add(connection, ["never"])
        raise KeyError

    bulk = BulkWrite(add)
    writes = [store.writer.add(bulk, name) for name in "abcadef"]
    outcomes = await asyncio.gather(*writes, store.write(add_and_fail), return_exceptions=True)
    assert batches[0] == 7
    assert [o if isinstance(o, str) else type(o) for o in outcomes] == [*"abc", Conflict, *"def", KeyError]
    with server.database.reading() as connection:
        assert set(connection.scalars(select(tables.secrets.c.name))) - {"deals"} == set("abcdef")


async def test_a_failed_commit_is_unavailable_and_leaves_the_game_as_it_was(server, ann):
    game = await ann.daily("grandfather")
    engine = server.app.context.store.database.engine

    def make_read_only(driver, *_):
        driver.execute("PRAGMA query_only=ON" if server.database.file else "SET default_transaction_read_only=on")
        driver.commit()

    await server.app.stop_chores()
    event.listen(engine, "checkout", make_read_only)
    assert (await ann.move(game, "draw"))["code"] == "unavailable"
    event.remove(engine, "checkout", make_read_only)
    engine.dispose()
    after = await ann.move(game, "t13-f")
    assert (after["version"], after["stock"]) == (1, 32)


async def test_a_batch_and_its_halves_take_their_keys_in_order(server):
    tried = []

    def refuse_three(connection, numbers):
        tried.append(numbers)
        if 3 in numbers:
            raise Conflict
        return numbers

    bulk, writer = BulkWrite(refuse_three, order="real"), server.app.context.store.writer
    outcomes = await asyncio.gather(*(writer.add(bulk, number) for number in (2, 3, 1)), return_exceptions=True)
    assert [o if isinstance(o, int) else type(o) for o in outcomes] == [2, Conflict, 1]
    assert (tried[0], tried[-4:]) == ([1, 2, 3], [[1], [2, 3], [2], [3]])
