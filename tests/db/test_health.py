"""An outage, damage and a fault of our own are each called by their name."""

import asyncio
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from fairdeal_server import metrics
from fairdeal_server.db.database import StoreError
from fairdeal_server.net.server import StartError, running
from fairdeal_server.operations.daily_backups import DailyBackups
from fairdeal_server.settings import Settings
from fairdeal_server.solver.pool.worker import SolverFault, Worker
from tests.support.http import fetch
from tests.support.tables import board, winners
from tests.support.waiting import until, waiting_for

HOW_TO_RESTORE = "fairdeal-server restore FILE --force"


def execute(server, statement):
    with server.database.writing() as connection:
        connection.execute(text(statement))


def trouble_metric(kind):
    return metrics.REGISTRY.get_sample_value("fairdeal_trouble", {"kind": kind})


def logged(caplog):
    return "\n".join(f"{record.getMessage()} {getattr(record, 'reason', '')}" for record in caplog.records)


def cut_by_100_bytes(file):
    os.truncate(file, file.stat().st_size - 100)


def cut_by_half_a_page(file):
    os.truncate(file, file.stat().st_size - 2048)


def zero_last_pages(file):
    with file.open("r+b") as opened:
        opened.seek(-3 * 4096, os.SEEK_END)
        opened.write(bytes(3 * 4096))


def replace_with_copy(file):
    shutil.copy(file, file.with_name("copy")).replace(file)


async def test_a_query_that_fails_is_internal_with_a_traceback_and_unhealthy(server, ann, caplog):
    game = await ann.daily("grandfather")
    await server.app.stop_chores()
    execute(server, "ALTER TABLE moves RENAME TO elsewhere")
    assert (await ann.move(game, "draw"))["code"] == "internal"
    assert "QueryFailed" in caplog.text
    assert "Traceback" in caplog.text
    assert [(await fetch(server, "/healthz")).status for _ in range(2)] == [503, 503]
    caplog.clear()
    execute(server, "ALTER TABLE elsewhere RENAME TO moves")
    assert (await fetch(server, "/healthz")).status == 200
    after = await ann.move(game, "t13-f")
    assert (after["version"], after["stock"]) == (1, 32)


@pytest.mark.parametrize("database", [""])
class TestOnSqlite:
    @pytest.mark.parametrize("harm", [cut_by_100_bytes, cut_by_half_a_page, zero_last_pages])
    async def test_a_damaged_file_is_unhealthy_until_it_is_restored(self, harm, server, organiser, tmp_path, caplog):
        (ann,) = await winners(server, "Ann")
        await organiser.does("backup", tmp_path / "backup")
        await server.close()
        harm(server.database.file)

        async with running(server.settings, server.clock) as damaged:
            health = await fetch(server, "/healthz")
            assert (health.status, b"damaged" in health.body) == (503, True)
            reply = await (await server.visitor()).ask("login", token=ann.token)
            assert (reply["code"], "damaged" in reply["message"]) == ("internal", True)
            assert HOW_TO_RESTORE in damaged.app.context.troubles.current["damage"]
            assert trouble_metric("damage") == 1
            assert HOW_TO_RESTORE in logged(caplog)
            assert HOW_TO_RESTORE in await organiser.is_refused("status")
        assert "damaged" in await organiser.is_refused("status")

        await organiser.does("restore", tmp_path / "backup", "--force")
        await server.start()
        assert (await fetch(server, "/healthz")).status == 200
        assert await board(await server.again(ann)) == [(1, "Ann")]

    async def test_damage_is_found_while_it_runs_though_no_player_meets_it(self, server, ann):
        with closing(sqlite3.connect(server.database.file)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        await server.app.health.check_file()
        assert (await fetch(server, "/healthz")).status == 200
        zero_last_pages(server.database.file)
        await server.app.health.check_file()
        assert (await fetch(server, "/healthz")).status == 503

    async def test_an_emptied_file_is_no_new_installation(self, server, ann, organiser, tmp_path):
        await organiser.does("backup", tmp_path / "backup")
        await server.close()
        os.truncate(server.database.file, 0)
        with pytest.raises(StartError, match=f"is empty.*{HOW_TO_RESTORE}"):
            async with running(server.settings):
                pass
        assert "is empty" in await organiser.is_refused("backup", tmp_path / "second")
        assert server.database.file.stat().st_size == 0
        await organiser.does("restore", tmp_path / "backup")
        await (await server.start()).again(ann)

    @pytest.mark.parametrize(
        ("harm", "said"),
        [
            (lambda file: file.unlink(), "deleted or moved"),
            (lambda file: shutil.rmtree(file.parent), "deleted or moved"),
            (lambda file: os.truncate(file, 0), "is empty"),
            (replace_with_copy, "replaced"),
            (lambda file: file.with_name("fairdeal.db-wal").unlink(), "fairdeal.db-wal, has been deleted"),
        ],
    )
    async def test_no_move_is_acknowledged_into_a_file_that_is_gone(self, harm, said, server, ann, caplog):
        game = await ann.daily("grandfather")
        harm(server.database.file)
        existed = server.database.file.exists()
        assert [(await ann.move(game, "draw")).get("code") for _ in range(2)] == ["internal", "internal"]
        assert (await fetch(server, "/healthz")).status == 503
        assert said in logged(caplog)
        assert server.database.file.exists() == existed

    async def test_a_sqlite_that_is_too_old_is_named_at_the_start(self, organiser, monkeypatch):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
        assert "needs SQLite 3.35 or later" in await organiser.is_refused("status")

        with pytest.raises(StoreError, match=r"needs SQLite 3\.35 or later"):
            async with running(Settings(port=0, data_dir=organiser.data_dir)):
                pass
        assert not organiser.data_dir.exists()

    async def test_a_commit_reaches_the_platter_on_macos_too(self, server):
        assert await server.app.context.store.write(lambda connection: connection.scalar(text("PRAGMA fullfsync")))

    async def test_dying_workers_are_shown_for_ten_minutes(self, server, organiser, shared_clock, caplog):
        solver, before = server.app.context.solver, metrics.REGISTRY.get_sample_value("fairdeal_worker_deaths_total")
        for _ in range(20):
            asking = asyncio.create_task(solver.find_winnable("vineyard", b"seed"))
            async with waiting_for("a worker to start"):
                while not solver.pids:
                    await asyncio.sleep(0)
            os.kill(solver.pids[0], signal.SIGKILL)
            await asyncio.gather(asking, return_exceptions=True)
        await server.app.catch_up()
        assert logged(caplog).count("a solver worker was lost") == 20
        assert metrics.REGISTRY.get_sample_value("fairdeal_worker_deaths_total") == before + 20
        assert "died in the last ten minutes: 20" in await organiser.does("status")
        await server.advance(minutes=10)
        assert "TROUBLE" not in await organiser.does("status")

    async def test_a_fault_in_the_solver_is_internal(self, server, ann, caplog, monkeypatch):
        async def fail(*_):
            raise SolverFault("Traceback: ZeroDivisionError")

        monkeypatch.setattr("fairdeal_server.solver.pool.worker.Worker.ask", fail)
        game = await ann.get("start", variant="grandfather", deal=1)
        assert await ann.refused("hint", game=game["game"]) == "internal"
        assert "ZeroDivisionError" in caplog.text
        caplog.clear()


async def test_the_age_of_the_last_backup_is_shown(server, organiser, shared_clock, tmp_path):
    async def shown():
        await server.app.features[DailyBackups].watch()
        age = metrics.REGISTRY.get_sample_value("fairdeal_backup_age_seconds")
        return age, " ".join((await organiser.does("status")).split())

    age, said = await shown()
    assert (age, "Last backup none yet" in said) == (float("inf"), True)
    await organiser.does("backup", tmp_path / "backup")
    await server.advance(hours=3)
    age, said = await shown()
    assert (age, "Last backup 2026-12-25 12:00, 3 hours ago" in said, "TROUBLE" in said) == (3 * 3600, True, False)
    await server.close()
    shared_clock.advance(days=8)
    assert "TROUBLE The last backup is 8 days old" in " ".join((await organiser.does("status")).split())


async def test_status_shows_an_overdue_day_when_no_server_runs(server, organiser, shared_clock):
    await server.close()
    shared_clock.advance(hours=13)
    assert "TROUBLE" not in await organiser.does("status")
    shared_clock.advance(minutes=5)
    assert "2026-12-25 should have closed by now. That happens once the server runs" in await organiser.does("status")


async def test_a_worker_that_dies_while_it_is_idle_counts_and_one_that_is_stopped_does_not():
    worker = Worker()
    for ending in (worker.kill, lambda: os.kill(worker.pid, signal.SIGKILL)):
        await worker._started()
        ending()
        await until(lambda: not worker.pid)
    assert worker.deaths() == 1
    await worker.stop()
