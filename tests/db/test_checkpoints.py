"""The write-ahead log is copied into a SQLite file between writes, and doesn't grow without end."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert, select

from fairdeal_server.db import checkpoints, tables
from fairdeal_server.net.server import StartError


@pytest.fixture
def database():
    return ""


@pytest.fixture
async def store(server):
    await server.app.chores.stop()
    return server.app.context.store


def add(connection, name):
    connection.execute(insert(tables.secrets), {"name": name, "value": "x" * 5_000_000})


def log_size(server):
    return server.database.file.with_name("fairdeal.db-wal").stat().st_size


async def test_no_commit_copies_the_log_not_even_a_commands_and_a_checkpoint_does(server, store):
    await store.checkpoints.copy_what_is_new()
    size = server.database.file.stat().st_size
    await store.write(add, "first")
    with server.database.writing() as command:
        add(command, "second")
    assert server.database.file.stat().st_size == size
    await store.checkpoints.copy_what_is_new()
    assert server.database.file.stat().st_size > 10_000_000


async def test_nobody_can_write_during_a_checkpoint(server, store, monkeypatch):
    refusals, real_copy = [], store.checkpoints._copy

    def copy_beside_a_writer():
        with closing(sqlite3.connect(server.database.file, timeout=0)) as command:
            try:
                command.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append(str(error))
        return real_copy()

    monkeypatch.setattr(store.checkpoints, "_copy", copy_beside_a_writer)
    await store.checkpoints.copy_what_is_new()
    assert refusals == ["database is locked"]


async def test_the_file_alone_of_an_idle_server_holds_everything(server, ann, store, tmp_path):
    await ann.lose(after=3)
    await store.checkpoints.copy_what_is_new()
    with closing(sqlite3.connect(shutil.copy(server.database.file, tmp_path / "copy.db"))) as copy:
        assert copy.execute("SELECT count(*) FROM moves").fetchone() == (4,)


async def test_what_a_long_reader_held_back_is_copied_when_it_has_gone(server, store):
    await store.checkpoints.copy_what_is_new()
    with server.database.reading() as backup:
        backup.execute(select(tables.secrets)).all()
        await store.write(add, "first")
        await store.checkpoints.copy_what_is_new()
        assert server.database.file.stat().st_size < 5_000_000
    await store.checkpoints.copy_what_is_new()
    assert server.database.file.stat().st_size > 5_000_000


async def test_the_log_starts_over_after_a_checkpoint(server, store):
    for name in "abcd":
        await store.write(add, name)
        await store.checkpoints.copy_what_is_new()
    assert log_size(server) < 8_000_000


async def test_the_writer_waits_for_a_backup_only_once(server, store, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 1000)
    waits = []
    monkeypatch.setattr(store.checkpoints, "_wait_for_reads", lambda: waits.append(1))
    await store.write(add, "first")
    with server.database.reading() as backup:
        backup.execute(select(tables.secrets.c.name)).all()
        counts = []
        for name in "abc":
            await store.write(add, name)
            await store.checkpoints.copy_what_is_new()
            counts.append(len(waits))
    assert counts[0] > 0
    assert counts[0] == counts[-1]


async def test_a_log_without_its_file_is_not_written_over(start_server, tmp_path):
    (tmp_path / "data").mkdir()
    (log := tmp_path / "data/fairdeal.db-wal").write_bytes(b"the newest commits")
    with pytest.raises(StartError, match="Put the file back"):
        await start_server(planted=False)
    assert log.read_bytes() == b"the newest commits"
