"""How the scripts choose a Python. The Pythons are stand-ins, so that nothing is downloaded."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Its venv holds a copy of itself, and its `pip install` fails for a project that needs numba if it is "3.15".
PYTHON = """#!/bin/sh
case "$1 $2 ${3:-}" in
    -c*) echo "Python VERSION" ;;
    "-m venv"*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
    "-m pip install")
        [ -z "${OFFLINE:-}" ] || exit 1
        if [ VERSION = 3.15 ] && grep -q numba pyproject.toml; then echo "No numba" >&2; exit 1; fi
        for name in fairdeal fairdeal-server; do
            printf '#!/bin/sh\\necho VERSION %s "$@"' $name > .venv/bin/$name; chmod +x .venv/bin/$name
        done ;;
esac
"""


@pytest.fixture
def script(tmp_path):
    checkout, tools = tmp_path / "a checkout", tmp_path / "tools"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    (checkout / "client/fairdeal_client").mkdir(parents=True)
    for name in ("pyproject.toml", "constraints.txt", "client/pyproject.toml", "client/fairdeal_client/version.py"):
        shutil.copy(ROOT / name, checkout / name)
    tools.mkdir()
    for name in ("cat", "chmod", "cksum", "cp", "dirname", "grep", "ls", "mkdir", "rm"):
        (tools / name).symlink_to(shutil.which(name))

    def run(name, pythons, **environment):
        for command, version in pythons.items():
            (tools / command).write_text(PYTHON.replace("VERSION", version))
            (tools / command).chmod(0o755)
        command = [checkout / "scripts" / name, "--help"]
        return subprocess.run(command, env={"PATH": str(tools), **environment}, capture_output=True, text=True)

    run.checkout = checkout
    return run


def test_a_python_that_cannot_run_the_server_is_passed_over_but_plays(script):
    pythons = {"python3": "3.15", "python3.12": "3.12"}
    assert script("play", pythons).stdout == "3.15 fairdeal --help\n"
    assert not (script.checkout / ".venv").exists()
    assert script("serve", pythons).stdout == "3.12 fairdeal-server serve --help\n"


@pytest.mark.parametrize(
    ("pythons", "reason"), [({}, "needs Python 3.11"), ({"python3": "3.15", "python": "3.15"}, "Intel Mac")]
)
def test_with_no_python_that_works_it_says_why(script, pythons, reason):
    outcome = script("serve", pythons)
    assert (outcome.returncode, outcome.stdout) == (1, "")
    assert reason in outcome.stderr
    assert outcome.stderr.count("No numba") == len(set(pythons.values()))


def test_an_update_that_fails_keeps_the_environment(script):
    assert script("serve", {"python3": "3.12"}).returncode == 0
    assert script("serve", {}, OFFLINE="1").returncode == 0  # nothing has changed, so nothing is installed
    (script.checkout / "constraints.txt").write_text("")
    assert "Couldn't update" in script("serve", {}, OFFLINE="1").stderr
    assert (script.checkout / ".venv/bin/fairdeal-server").exists()


def test_a_second_script_waits_for_the_first_ones_install(script):
    script("play", {"python3": "3.12"})  # which lays out the stand-ins
    folder = os.open(script.checkout, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)  # as the first script would
    (tools := script.checkout.parent / "tools").joinpath("real").symlink_to(sys.executable)
    command, environment = [script.checkout / "scripts/serve"], {"PATH": str(tools), "PYTHON": "real"}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as second:
        said = second.stderr.readline()
        os.killpg(second.pid, signal.SIGKILL)
    os.close(folder)
    assert "Another script is installing" in said
    assert not (script.checkout / ".venv").exists()
