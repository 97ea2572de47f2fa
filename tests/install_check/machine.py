"""A booted container, with a network of its own that has nothing but loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.install_check import image

PATIENCE_SECONDS = 300
_ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


class Machine:
    def __init__(self, root: Path):
        self.root = root

    def boot(self):
        options = [
            "--boot",
            "--private-network",
            "--register=no",
            "--keep-unit",
            "--resolv-conf=off",
            "--console=read-only",
        ]
        log = self.root.with_suffix(".log")
        with log.open("w") as output:
            command = ["systemd-nspawn", "--directory", self.root, *options]
            self._nspawn = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

        def init():
            assert self._nspawn.poll() is None, f"The container doesn't boot:\n{log.read_text()}"
            return [each for each in psutil.Process(self._nspawn.pid).children() if each.name() == "systemd"]

        [self._init] = wait_until(init, "the container")
        wait_until(
            lambda: self.tries("systemctl is-system-running").stdout.strip() in ("running", "degraded"), "the boot"
        )

    def shut_down(self):
        self._nspawn.terminate()  # which has its systemd power off
        self._nspawn.wait()

    def reboot(self):
        self.shut_down()
        self.boot()

    def cut_power(self):
        """Ends every process at once. What they wrote without a sync is kept, unlike in a real power cut."""
        self._init.kill()
        self._nspawn.wait()
        self.boot()

    def begin(self, script):
        """Starts a shell script as the user olga, in her home."""
        command = [
            "nsenter",
            "--all",
            f"--target={self._init.pid}",
            "runuser",
            "--login",
            "olga",
            "-c",
            f"set -e; {script}",
        ]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, env=_ENVIRONMENT, text=True, **pipes)

    def tries(self, script):
        with self.begin(script) as process:
            output, _ = process.communicate()
        return subprocess.CompletedProcess(script, process.returncode, output)

    def does(self, script):
        done = self.tries(script)
        assert done.returncode == 0, f"{script}\n{done.stdout}"
        return done.stdout

    def refuses(self, script, *words):
        done = self.tries(script)
        assert done.returncode != 0, f"{script}\n{done.stdout}"
        assert all(word in done.stdout for word in words), f"{script}\n{done.stdout}"

    def _player(self, *arguments):
        """Returns the command for a player who is in this machine's network, and trusts what the machine does."""
        trusted = self.root / "etc/ssl/certs/ca-certificates.crt"
        return [
            "nsenter",
            "--net",
            f"--target={self._init.pid}",
            sys.executable,
            "-m",
            "tests.install_check.player",
            trusted,
            *arguments,
        ]

    def asks(self, address, *requests):
        """Sends the requests over one socket, and returns the last reply."""
        done = subprocess.run(self._player("ask", address, *map(json.dumps, requests)), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    @contextmanager
    def playing(self, address, token):
        """Has a player make moves throughout the block. Gives a list that then has what the server acknowledged."""
        told = []
        with subprocess.Popen(self._player("play", address, token), stdout=subprocess.PIPE, text=True) as player:
            try:
                told.append(json.loads(player.stdout.readline()))
                yield told
            finally:
                player.terminate()
            told += map(json.loads, player.stdout)


@contextmanager
def fresh_machine(base: Path, root: Path):
    subprocess.run(["cp", "--archive", "--reflink=auto", base, root], check=True)
    image.add_checkouts(root)
    machine = Machine(root)
    machine.boot()
    try:
        yield machine
    finally:
        machine.shut_down()
        subprocess.run(["rm", "-rf", "--one-file-system", root], check=True)
