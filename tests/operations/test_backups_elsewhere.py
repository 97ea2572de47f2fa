"""Backups on another disk, and the command that takes them off the machine."""

import os
import shlex

import psutil

from tests.support.waiting import until


async def organiser_of(server, organiser):
    olga = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    return olga


async def health(olga):
    found = await olga.get("console_health")
    return found["last_sent_at"], {trouble["kind"]: trouble["detail"] for trouble in found["troubles"]}


async def test_backups_go_to_the_other_disk_and_never_to_the_place_where_it_is_missing(
    start_server, organiser, tmp_path
):
    disk = tmp_path / "usb" / "fairdeal"
    server = await start_server(backup_days=3, backup_dir=str(disk))
    olga = await organiser_of(server, organiser)
    assert "Is its disk mounted?" in (await health(olga))[1]["backup"]
    assert not disk.parent.exists()
    disk.mkdir(parents=True)
    await server.advance(minutes=5)
    assert await health(olga) == (None, {})
    assert len(list(disk.iterdir())) == 1
    assert not (server.settings.data_dir / "backups").exists()


async def test_each_backup_is_sent_once_and_restores_on_a_new_machine(start_server, organiser, elsewhere, tmp_path):
    disk, remote = tmp_path / "a disk; with $(odd) signs", tmp_path / "remote"
    disk.mkdir()
    remote.mkdir()
    command = f'cd {shlex.quote(str(remote))} && cp "$BACKUP_FILE" . && echo "$BACKUP_DIR" >> runs'
    server = await start_server(backup_days=3, backup_dir=str(disk), backup_command=command)
    await server.restart()
    olga = await organiser_of(server, organiser)
    await server.advance(hours=1)
    assert await health(olga) == ("2026-12-25T12:00:00Z", {})
    await olga.get("console_back_up")
    await server.advance()
    assert await health(olga) == ("2026-12-25T13:00:00Z", {})
    assert (remote / "runs").read_text().splitlines() == [str(disk)] * 2
    await elsewhere.does("restore", max(remote.glob("fairdeal-*")))
    assert "Olga" in await elsewhere.does("players", "list")


async def test_a_command_that_fails_is_a_trouble_and_is_tried_again(start_server, organiser, tmp_path, caplog):
    remote = tmp_path / "remote"
    server = await start_server(backup_days=3, backup_command=f'cp "$BACKUP_FILE" {shlex.quote(str(remote))}/ # key')
    olga = await organiser_of(server, organiser)
    trouble = {"backup_command": "The newest backup wasn't copied: `backup_command` ended with status 1"}
    assert await health(olga) == (None, trouble)
    assert any(str(remote) in getattr(record, "output", "") for record in caplog.records)
    remote.mkdir()
    await server.advance(minutes=15)
    assert await health(olga) == ("2026-12-25T12:15:00Z", {})


async def test_a_command_that_hangs_ends_with_the_server(start_server, organiser, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    server = await start_server(backup_command=f"cat {shlex.quote(str(pipe))}; true")
    await (await organiser_of(server, organiser)).get("console_back_up")

    def readers():
        return [each for each in psutil.Process().children(recursive=True) if each.name() == "cat"]

    await until(readers)
    [reader] = readers()
    await server.stop()
    await until(lambda: not reader.is_running() or reader.status() == psutil.STATUS_ZOMBIE)


async def test_neither_setting_can_be_changed_in_the_console(server, organiser):
    olga = await organiser_of(server, organiser)
    for key in ("backup_dir", "backup_command"):
        assert await olga.refused("console_change_settings", values={key: "/tmp"}) == "bad_request"
