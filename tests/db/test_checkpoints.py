"""The write-ahead log is copied into a SQLite file between writes, and doesn't grow without end."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, insert, select

from fairdeal_server.db import tables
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
    await store.checkpoint()
    size = server.database.file.stat().st_size
    await store.write(add, "first")
    with server.database.writing() as command:
        add(command, "second")
    assert server.database.file.stat().st_size == size
    await store.checkpoint()
    assert server.database.file.stat().st_size > 10_000_000


async def test_nobody_can_write_during_a_checkpoint(server, store):
    refusals = []

    def write_beside_the_checkpoint(connection, cursor, statement, *_):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(server.database.file, timeout=0)) as command:
                try:
                    command.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    refusals.append(str(error))

    event.listen(store.database.engine, "before_cursor_execute", write_beside_the_checkpoint)
    await store.checkpoint()
    assert refusals == ["database is locked"]


async def test_the_file_alone_of_an_idle_server_holds_everything(server, ann, store, tmp_path):
    await ann.lose(after=3)
    await store.checkpoint()
    with closing(sqlite3.connect(shutil.copy(server.database.file, tmp_path / "copy.db"))) as copy:
        assert copy.execute("SELECT count(*) FROM moves").fetchone() == (4,)


async def test_what_a_long_reader_held_back_is_copied_when_it_has_gone(server, store):
    await store.checkpoint()
    with server.database.reading() as backup:
        backup.execute(select(tables.secrets)).all()
        await store.write(add, "first")
        await store.checkpoint()
        assert server.database.file.stat().st_size < 5_000_000
    await store.checkpoint()
    assert server.database.file.stat().st_size > 5_000_000


async def test_the_log_starts_over_after_a_checkpoint(server, store):
    for name in "abcd":
        await store.write(add, name)
        await store.checkpoint()
    assert log_size(server) < 8_000_000


async def test_a_log_without_its_file_is_not_written_over(start_server, tmp_path):
    (tmp_path / "data").mkdir()
    (log := tmp_path / "data/fairdeal.db-wal").write_bytes(b"the newest commits")
    with pytest.raises(StartError, match="Put the file back"):
        await start_server(planted=False)
    assert log.read_bytes() == b"the newest commits"
