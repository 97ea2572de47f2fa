"""The server backs itself up."""

import errno
import subprocess
import sys

import pytest

from fairdeal_server.operations import daily_backups
from fairdeal_server.operations.dumps import postgres, sqlite
from tests.support.tables import board


@pytest.fixture
async def server(start_server):
    server = await start_server(backup_days=3)
    await server.app.chores.stop()
    return server


@pytest.fixture
async def olga(server, organiser, shared_clock):
    player = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    return player


def kept(server):
    return sorted(file.name.rpartition("-")[0] for file in (server.settings.data_dir / "backups").iterdir())


async def troubles(organiser):
    return {trouble["kind"]: trouble["detail"] for trouble in (await organiser.get("console_health"))["troubles"]}


async def test_one_is_kept_for_each_of_the_last_days_and_restores(server, olga, elsewhere, start_server):
    await olga.lose()
    for _ in range(8):
        await server.advance(hours=12)
    assert kept(server) == [f"fairdeal-2026-12-{day}-120000-daily" for day in (27, 28, 29)]
    health = await olga.get("console_health")
    assert (health["last_backup_at"], health["troubles"]) == ("2026-12-29T12:00:00Z", [])
    newest = max((server.settings.data_dir / "backups").iterdir())
    assert newest.stat().st_mode & 0o777 == 0o600
    await elsewhere.does("restore", newest)
    restored = await start_server(data_dir=elsewhere.data_dir, database=elsewhere.database, clock=server.clock)
    assert await board(await restored.visitor(), date="2026-12-25") == [(1, "Olga")]


async def test_one_that_is_missing_is_made_again_and_the_console_makes_one_at_once(server, olga):
    (daily,) = (server.settings.data_dir / "backups").iterdir()
    daily.unlink()
    await server.advance(minutes=1)
    for _ in range(2):
        server.clock.advance(seconds=1)
        await olga.get("console_back_up")
    assert kept(server) == ["fairdeal-2026-12-25-120100-daily", "fairdeal-2026-12-25-120102-manual"]


async def test_a_full_disk_is_a_trouble_and_leaves_no_half_made_file(server, olga, monkeypatch):
    def fill_the_disk(database, draft, stop):
        draft.write_bytes(b"half of it")
        raise OSError(errno.ENOSPC, "No space left on device")

    before = kept(server)
    with monkeypatch.context() as patch:
        patch.setattr(postgres if server.settings.database else sqlite, "dump", fill_the_disk)
        await server.advance(days=1)
        assert "disk is too full" in (await troubles(olga))["backup"]
        assert "disk is too full" in (await olga.ask("console_back_up"))["message"]
        assert kept(server) == before
    await server.advance(milliseconds=daily_backups.RETRY_AFTER)
    assert (await troubles(olga), len(kept(server))) == ({}, 2)


async def test_a_copy_that_is_not_sound_is_not_kept(server, olga, monkeypatch):
    dumps = postgres if server.settings.database else sqlite
    real_dump = dumps.dump

    def cut_short(database, draft, stop):
        real_dump(database, draft, stop)
        draft.write_bytes(draft.read_bytes()[:-5000])

    monkeypatch.setattr(dumps, "dump", cut_short)
    await server.advance(days=1)
    assert ("backup" in await troubles(olga), len(kept(server))) == (True, 1)


async def test_the_draft_of_a_killed_backup_is_swept(server):
    folder = server.settings.data_dir / "backups"
    dying = "import os, sys, pathlib; from fairdeal_server.operations.dumps.files import drafted\n"
    dying += "with drafted(pathlib.Path(sys.argv[1])): os._exit(1)"
    subprocess.run([sys.executable, "-c", dying, folder / "mine.db"])
    (folder / "notes-txt").write_text("mine")
    assert len(list(folder.glob(".*.partial"))) == 1
    await server.advance(minutes=1)
    assert kept(server) == ["fairdeal-2026-12-25-120000-daily", "notes"]


async def test_a_new_database_in_the_same_folder_pushes_out_no_backup(server, start_server, tmp_path):
    before = set((server.settings.data_dir / "backups").iterdir())
    await server.close()
    mistake = await start_server(database=str(tmp_path / "other.db"), backup_days=1, clock=server.clock)
    for _ in range(2):
        await mistake.advance(days=1)
    assert before < set((server.settings.data_dir / "backups").iterdir())
