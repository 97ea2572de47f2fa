"""PostgreSQL as people have it: its defaults, its URLs, its tools, and nodes that freeze."""

import asyncio
import os
import shutil
import sys
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path

import psutil
import psycopg
import pytest
from sqlalchemy import text

from fairdeal_server.db.database import WRITE_LOCK, Database, DatabaseDamaged, QueryFailed, database_url
from fairdeal_server.db.store import SLOW_WRITE_SECONDS
from fairdeal_server.node import health
from tests.support.commands import Organiser
from tests.support.http import fetch
from tests.support.postgres import free_port, listeners, locks_waited_for
from tests.support.tables import board, winners
from tests.support.waiting import until


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def alter(postgres, database, change):
    postgres.execute(f"ALTER DATABASE {database.rpartition('/')[2]} {change}")


async def test_we_set_what_we_rely_on(postgres, database, start_server):
    for default in (
        "synchronous_commit=off",
        "default_transaction_isolation='repeatable read'",
        "statement_timeout=9000",
    ):
        alter(postgres, database, f"SET {default}")
    store = (await start_server()).app.context.store

    def show(connection):
        names = ("synchronous_commit", "transaction_isolation", "statement_timeout")
        return [connection.scalar(text(f"SHOW {name}")) for name in names]

    for _ in range(6):  # so that a write gets a connection that a read has had
        assert await store.read(show) == ["on", "repeatable read", "0"]
        assert await store.write(show) == ["on", "read committed", "0"]


def test_a_stricter_commit_is_kept(postgres, database):
    alter(postgres, database, "SET synchronous_commit=remote_apply")
    with closing(Database(database_url(database, Path()))) as opened, opened.writing() as connection:
        assert connection.scalar(text("SHOW synchronous_commit")) == "remote_apply"


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://fairdeal@127.0.0.1:{port}/{name}?options=-c%20search_path%3Dcards",
        "postgresql://fairdeal:two words@127.0.0.1:{port}/{name}?application_name=club",
        "postgresql://fairdeal@/{name}?host=127.0.0.1:{closed_port}&host=127.0.0.1:{port}",
    ],
)
async def test_any_url_works_for_the_listener_and_for_backups(form, postgres, database, start_server, tmp_path):
    with closing(Database(database_url(database, Path()))) as opened, opened.writing() as connection:
        connection.execute(text("CREATE SCHEMA cards"))
    url = form.format(port=postgres.port, closed_port=free_port(), name=database.rpartition("/")[2])
    server, organiser = await start_server(database=url), Organiser(tmp_path, url)
    await winners(server, "Ann")
    await until(lambda: listeners(server))
    await organiser.does("backup", tmp_path / "backup")
    assert "A server is running" in await organiser.is_refused("restore", tmp_path / "backup", "--force")
    await winners(server, "Bob")
    await server.close()
    await organiser.does("restore", tmp_path / "backup", "--force")
    assert await board(await (await server.start()).visitor()) == [(1, "Ann")]
    await server.close()
    if "search_path" in url:
        assert "search_path" in await Organiser(tmp_path, database).is_refused("restore", tmp_path / "backup")


async def test_tools_newer_than_the_database_restore(server, organiser, elsewhere, start_server, tmp_path, monkeypatch):
    """PostgreSQL 17's and later begin with `SET transaction_timeout`. This one sets what no database knows."""
    newer = tmp_path / "pg_restore"
    newer.write_text(f'#!/bin/sh\necho "SET next_years_timeout = 0;"\nexec "{shutil.which("pg_restore")}" "$@"\n')
    newer.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    await winners(server, "Ann")
    await organiser.does("backup", tmp_path / "backup")
    await elsewhere.does("restore", tmp_path / "backup")
    assert await board(await (await start_server(database=elsewhere.database)).visitor()) == [(1, "Ann")]


async def test_a_listener_that_cant_connect_is_a_trouble(server, organiser, shared_clock, monkeypatch, caplog):
    database = server.app.context.store.database
    await server.stop()
    with monkeypatch.context() as patch:
        wrong = database.libpq_parameters() | {"port": free_port()}
        patch.setattr(Database, "libpq_parameters", lambda _: wrong)
        troubles = (await server.start()).app.context.troubles.current
        await until(lambda: "listener" in troubles)
    await server.app.catch_up()
    assert "can't listen to PostgreSQL" in caplog.text
    assert "can't listen to PostgreSQL" in await organiser.does("status")
    assert (await fetch(server, "/healthz")).status == 200


async def test_damage_and_faults_are_not_outages(server):
    store = server.app.context.store

    def fail(connection, condition):
        connection.execute(text(f"DO $$ BEGIN RAISE {condition}; END $$"))

    with pytest.raises(QueryFailed):
        await store.write(fail, "not_null_violation")
    assert (await fetch(server, "/healthz")).status == 200
    with pytest.raises(DatabaseDamaged, match="restore"):
        await store.read(fail, "data_corrupted")
    health = await fetch(server, "/healthz")
    assert (health.status, b"damaged" in health.body) == (503, True)


FROZEN_NODE = f"""
import os, psycopg, signal, sys
connection = psycopg.connect(sys.argv[1], application_name="fairdeal")
connection.execute("SELECT pg_advisory_xact_lock({WRITE_LOCK})")
if sys.argv[2] == "within a batch":
    connection.pgconn.enter_pipeline_mode()
    connection.pgconn.send_query_params(b"SELECT 1", [])
    connection.pgconn.send_flush_request()
    connection.pgconn.flush()
os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.mark.parametrize("when", ["between statements", "within a batch"])
async def test_a_node_that_freezes_with_the_write_lock_is_cut_off(when, server, database, monkeypatch, caplog):
    assert health.SILENT_SECONDS + health.UNHEEDED_SECONDS + 2 * SLOW_WRITE_SECONDS < 5
    monkeypatch.setattr(health, "SILENT_SECONDS", 0.5)
    node = await asyncio.create_subprocess_exec(sys.executable, "-c", FROZEN_NODE, database, when)
    try:
        await until(lambda: psutil.Process(node.pid).status() == psutil.STATUS_STOPPED)
        await server.player("Ann")
        await until(lambda: "has been cut off" in caplog.text)
    finally:
        node.kill()
        await node.wait()


async def test_time_in_the_queue_counts_for_a_frozen_connection(server, database, monkeypatch):
    monkeypatch.setattr(health, "SILENT_SECONDS", 1)
    monkeypatch.setattr(health, "UNHEEDED_SECONDS", 0)
    await server.app.stop_chores()
    lock = f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"

    def ask(query):
        with server.database.reading() as connection:
            return query(connection)

    connect = partial(psycopg.connect, database, application_name="fairdeal")
    with closing(connect()) as first, closing(connect()) as second, closing(connect()) as waiting:
        first.execute(lock)
        seconds_turn = asyncio.create_task(asyncio.to_thread(second.execute, lock))
        await until(lambda: locks_waited_for(server.database) == 1)
        last_turn = asyncio.create_task(asyncio.to_thread(waiting.execute, lock))
        await until(lambda: locks_waited_for(server.database) == 2)
        longest_wait = text("SELECT max(clock_timestamp() - waitstart) FROM pg_locks")
        await until(lambda: ask(lambda connection: connection.scalar(longest_wait)) > timedelta(seconds=1))
        assert ask(health.end_frozen_writers)
        await seconds_turn
        assert ask(health.end_frozen_writers)
        await last_turn
