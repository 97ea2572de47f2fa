import asyncio
import re
import shlex
import signal
import socket
import ssl
import subprocess
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.certificates import self_signed
from tests.support.lines import winning_line
from tests.support.player import RawPlayer
from tests.support.process import COMMAND, ServerProcess
from tests.support.pseudo_terminal import in_terminal
from tests.support.waiting import waiting_for

pytestmark = pytest.mark.slow


@pytest.fixture
async def served(tmp_path, request):
    on_postgres = getattr(request, "param", "") == "postgresql"
    server = ServerProcess(tmp_path, request.getfixturevalue("postgres").new_database() if on_postgres else "")
    yield server
    await server.kill()


def refusal(*flags):
    """What the organiser reads when the server won't start."""
    result = subprocess.run([COMMAND, "serve", *map(str, flags)], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


@pytest.mark.parametrize("served", ["sqlite", "postgresql"], indirect=True)
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
async def test_no_acknowledged_move_is_lost_when_the_server_is_stopped_in_mid_play(served, how):
    await served.start()
    players = [await served.signed_in("register", name=f"p{number}") for number in range(10)]
    line, acknowledged = winning_line("grandfather", 1), {}

    async def play(player):
        game = acknowledged[player] = await player.get("start", variant="grandfather", deal=1)
        with suppress(ConnectionClosed):
            for move in line:
                game = acknowledged[player] = await player.play(game, [move])
                if player is players[0] and game["version"] == 30:
                    served.process.send_signal(how)

    await asyncio.gather(*map(play, players))
    _, errors = await served.process.communicate()
    assert served.process.returncode == (-how if how == signal.SIGKILL else 0)
    assert b"raceback" not in errors
    await served.start()

    async def finish(player):
        game, player = acknowledged[player], await served.signed_in("login", token=player.token)
        assert (await player.get("resume", game=game["game"]))["version"] - game["version"] in (0, 1)
        game = await player.play(game, line[game["version"] :])
        assert (game["status"], game["moves"]) == ("won", len(line))

    await asyncio.gather(*map(finish, players))


async def test_the_solver_runs_outside_the_server_and_ends_with_it(served):
    await served.start()
    ann = await served.signed_in("register", name="Ann")
    await ann.get("hint", game=(await ann.get("start", variant="grandfather", deal=1))["game"])
    server = psutil.Process(served.process.pid)
    workers = server.children()

    def has_numba(process):
        return any("llvmlite" in mapped.path for mapped in process.memory_maps())

    assert (has_numba(server), any(map(has_numba, workers))) == (False, True)
    await served.kill()
    await asyncio.to_thread(psutil.wait_procs, workers, 10)
    assert [worker for worker in workers if worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE] == []


async def test_tls(served, tmp_path):
    certificate, key = self_signed(tmp_path)
    await served.start("--set", f"tls_certificate={certificate}", "--set", f"tls_key={key}")
    visitor = await RawPlayer.connect(served, ssl=ssl.create_default_context(cafile=certificate))
    assert (await visitor.get("today"))["deals"]


async def test_a_second_server_on_one_sqlite_file_is_refused(served, tmp_path):
    await served.start()
    assert "Another Fairdeal server is using it" in refusal("--port", 0, "--data-dir", tmp_path)


def test_a_port_in_use_is_named_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port, "--data-dir", tmp_path / "data")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flag", "value", "said"),
    [
        ("--data-dir", "{file}/data", "can't be written to"),
        ("--database", "{file}", "not a database"),
        ("--database", "mysql://localhost/x", "not on mysql://"),
        ("--database", "postgresql://ann:hunter2@127.0.0.1:{port}/x", "Connection refused"),
        ("--set", "tls_certificate={file}", "PEM certificate"),
        ("--time-zone", "Europe/Olso", "did you mean 'Europe/Oslo'"),
        ("--set", "undo", "KEY=VALUE"),
        ("--set", "config=x", "not a setting"),
    ],
)
def test_mistakes_get_one_clear_line(tmp_path, flag, value, said):
    file = tmp_path / "notes.txt"
    file.write_text("These are my notes, and long enough to be no empty database.")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        message = refusal(
            "--port", 0, "--data-dir", tmp_path, flag, value.format(file=file, port=not_listening.getsockname()[1])
        )
    assert said in message
    assert "hunter2" not in message
    assert file.read_text().startswith("These are my notes")


async def test_a_server_with_no_organiser_prints_a_command_that_makes_one(served):
    await served.start()
    async with waiting_for("the line about the organiser"):
        while b"no organiser" not in (line := await served.process.stdout.readline()):
            assert line
    command = shlex.split((await served.process.stdout.readline()).decode())
    printed = await asyncio.to_thread(subprocess.check_output, command, text=True)
    link = printed.splitlines()[1].removeprefix("Link: ")
    assert link.startswith(f"http{served.url[2:-3]}/#/organiser/")
    await (await served.signed_in("register", name="Olga", invite=link)).get("console_log")


async def test_on_a_terminal_and_a_network_the_one_command_leads_to_the_organisers_link(served, tmp_path):
    async with in_terminal(COMMAND, "serve", *served.flags, "--host", "0.0.0.0", PYTHONUTF8="1") as terminal:
        await terminal.sees("█▄".encode())
        shown = terminal.shown.decode()
        assert f"in the folder {tmp_path}" in shown
        port, code = re.search(r":(\d+)/#/organiser/(\w+)", shown).groups()
        served.url = f"ws://127.0.0.1:{port}/ws"
        olga = await RawPlayer.connect(served)
        assert await olga.refused("register", name="Stranger") == "unauthorized"
        assert (await olga.get("register", name="Olga", invite=code))["organiser"]
        await olga.socket.close()
