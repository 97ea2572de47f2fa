"""A day that the solver dealt, saved by `fairdeal archive`, and checked with the server gone."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import run_command

pytestmark = pytest.mark.slow


async def play_a_day(server, organiser):
    """Results of every kind. tests/data/archive-1.json is an archive of this."""
    ann, bob, zoe, cheat = [await server.player(name) for name in ("Ann", "Bob", "Zoë 李", "Cheat")]
    for player, wasted in ((ann, 0), (bob, 1)):
        game = await player.daily()
        for move in [game["legal"][0], "undo"] * wasted + server.line("vineyard"):
            server.clock.advance(seconds=2)
            game = await player.play(game, [move])
    await zoe.lose(after=5)
    await (await server.player("Robo", bot=True)).lose(after=7)
    await organiser.does("results", "void", (await cheat.lose(after=9))["game"])
    for player in (ann, bob):
        await player.lose("grandfather", after=3)
    await zoe.play(await zoe.daily("grandfather"), ["draw"])


async def save_archive(server, file):
    command = [Path(sys.executable).with_name("fairdeal"), "archive", "2026-12-25", "--server", server.url, "-o", file]
    environment = os.environ | {"FAIRDEAL_CLIENT_DIR": str(file.parent / "client")}
    await asyncio.to_thread(subprocess.run, command, env=environment, check=True, stdout=subprocess.DEVNULL)


# Dealing is slow, and test_stored_schemas.py shows that both databases give the same archives.
@pytest.mark.parametrize("database", [""])
async def test_a_real_day_verifies_until_it_is_changed(start_server, organiser, tmp_path):
    server = await start_server(planted=False)
    published = [deal["commitment"] for deal in (await (await server.visitor()).get("today"))["deals"]]
    await play_a_day(server, organiser)
    await server.stop()
    server.clock.advance(hours=14)
    await save_archive(await start_server(clock=server.clock), file := tmp_path / "day.json")

    checked = run_command("verify", file, *(f"--commitment={each}" for each in published))
    assert checked.exit_code == 0, checked.output
    assert checked.stdout.count("is the one that you kept") == 2
    assert "5 games replayed" in checked.stdout
    assert "by the organiser: game 5 (Cheat)" in checked.stdout

    archive = json.loads(file.read_bytes())
    archive["deals"][0]["games"][1]["rank"] = 1
    checked = run_command("verify", "-", stdin=json.dumps(archive))
    assert checked.exit_code == 1
    assert checked.stdout.startswith("vineyard: game 2 (Bob): rank is 1, but the results give 2\n")
