"""The write-ahead log is copied into a SQLite file beside the writer, and doesn't grow without end."""

import pytest
from sqlalchemy import insert, select

from fairdeal_server.db import checkpoints, tables


@pytest.fixture
def database():
    return ""


@pytest.fixture
async def store(server, monkeypatch):
    await server.app.stop_chores()
    monkeypatch.setattr(checkpoints, "WRITES", 1)
    return server.app.context.store


def add(connection, name):
    connection.execute(insert(tables.secrets), {"name": name, "value": "x" * 5_000_000})


async def test_no_commit_copies_the_log_and_a_checkpoint_does(server, store):
    await store.checkpoints.copy_what_is_new()
    size = server.database.file.stat().st_size
    await store.write(add, "first")
    assert server.database.file.stat().st_size == size
    await store.checkpoints.copy_what_is_new()
    assert server.database.file.stat().st_size > 5_000_000


async def test_what_a_long_reader_held_back_is_copied_when_it_has_gone(server, store):
    await store.checkpoints.copy_what_is_new()
    with server.database.reading() as backup:
        backup.execute(select(tables.secrets)).all()
        await store.write(add, "first")
        await store.checkpoints.copy_what_is_new()
        assert server.database.file.stat().st_size < 5_000_000
    await store.checkpoints.copy_what_is_new()
    assert server.database.file.stat().st_size > 5_000_000


async def test_the_log_starts_over_though_the_writer_never_rests(server, store, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 1000)
    beside, numbers = store.checkpoints._in_own_thread, iter(range(100))

    async def and_then_a_write():
        progress = await beside()
        await store.write(lambda c: c.execute(insert(tables.secrets), {"name": str(next(numbers)), "value": ""}))
        return progress

    monkeypatch.setattr(store.checkpoints, "_in_own_thread", and_then_a_write)
    for name in "abcd":
        await store.write(add, name)
        await store.checkpoints.copy_what_is_new()
    assert server.database.file.with_name("fairdeal.db-wal").stat().st_size < 8_000_000
