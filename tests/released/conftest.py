"""The released client, always in a process of its own, against today's server.

To add a case, write a function in programs.py. In a test, set the server up by any of today's means, and pass what the
program needs, such as a token and a game's id, to `released.program`.
"""

import asyncio
import json
import os
import sys
from inspect import isawaitable
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.client.command import FAIRDEAL, fairdeal
from tests.support.pseudo_terminal import in_terminal
from tests.support.release import unpack_release


class ReleasedClient:
    def __init__(self, source, folder):
        self._source, self._folder = source, folder
        self._environment = {
            "PYTHONPATH": str(source),
            "FAIRDEAL_CLIENT_DIR": str(folder / "client"),
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
        }

    async def command(self, *arguments):
        """Expects success, and gives what was printed."""
        outcome = await fairdeal(*arguments, cwd=self._folder, **self._environment)
        assert outcome.code == 0, outcome.err
        return outcome.out

    def terminal(self, *arguments):
        return in_terminal(*FAIRDEAL, *arguments, **self._environment)

    async def program(self, server, name, **arguments):
        """Runs a function of programs.py, and gives runner.py's report. Until then, does what it asks of the server."""
        command = [sys.executable, Path(__file__).with_name("runner.py"), server.http_url, name, json.dumps(arguments)]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | self._environment
        )
        try:
            while "call" in (message := json.loads(await process.stdout.readline() or "{}")):
                answer = getattr(server, message["call"])(**message["arguments"])
                process.stdin.write(json.dumps(await answer if isawaitable(answer) else answer).encode() + b"\n")
            _, errors = await process.communicate()
        finally:
            if process.returncode is None:
                process.kill()
                await process.communicate()
        assert process.returncode == 0, errors.decode()
        assert Path(message["library"]).is_relative_to(self._source)
        assert message["unreadable"] == []
        return message


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release"), "client") / "client"


@pytest.fixture
def released(released_source, tmp_path):
    return ReleasedClient(released_source, tmp_path)
