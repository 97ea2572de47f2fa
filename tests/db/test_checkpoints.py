"""The write-ahead log is copied into a SQLite file beside the writer, and doesn't grow without end."""

import asyncio
import threading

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
    monkeypatch.setattr(checkpoints, "LONG_LOG", 1000)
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


async def test_an_overgrown_log_waits_for_a_reader_and_starts_over(server, store, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONG_LOG", 500)
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 1000)
    monkeypatch.setattr(checkpoints, "_WAIT_FOR_READERS_MS", 60_000)
    is_reading, may_leave = threading.Event(), threading.Event()

    def linger(connection):
        connection.execute(select(tables.secrets.c.name)).all()
        is_reading.set()
        may_leave.wait(60)

    def start_over(real=store.checkpoints._start_over):
        may_leave.set()
        return real()

    monkeypatch.setattr(store.checkpoints, "_start_over", start_over)
    for name in "abcdefgh":
        await store.write(add, name)
    reader = asyncio.create_task(store.read(linger))
    await asyncio.to_thread(is_reading.wait)
    await store.write(add, "behind the reader's back")
    await store.checkpoints.copy_what_is_new()
    await store.write(add, "last")
    may_leave.set()
    await reader
    assert server.database.file.with_name("fairdeal.db-wal").stat().st_size == 32 * 2**20


async def test_the_writer_waits_for_a_backup_only_once(server, store, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONG_LOG", 500)
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 1000)
    waits, real = [], store.checkpoints._start_over
    monkeypatch.setattr(store.checkpoints, "_start_over", lambda: waits.append(1) or real())
    await store.write(add, "first")
    with server.database.reading() as backup:
        backup.execute(select(tables.secrets.c.name)).all()
        for name in "abc":
            await store.write(add, name)
            await store.checkpoints.copy_what_is_new()
    assert len(waits) == 1
