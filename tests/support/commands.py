"""Runs `fairdeal-server` commands in the test's own process, which spares each the time to start one."""

import asyncio

from typer.testing import CliRunner

from fairdeal_server.cli import app


def run_command(*arguments, stdin=None):
    """An exception that the command lets through fails the test, as a user would see its traceback."""
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


class Organiser:
    """Someone at the command line of one installation, whose server may be running in this event loop."""

    def __init__(self, data_dir, database=""):
        self.data_dir = data_dir
        self.database = database
        self.flags = ["--data-dir", data_dir, *(["--database", database] if database else [])]

    async def run(self, *arguments):
        words = 2 if arguments[0] in {group.name for group in app.registered_groups} else 1
        return await asyncio.to_thread(run_command, *arguments[:words], *self.flags, *arguments[words:])

    async def does(self, *arguments):
        """Expects success, and gives what was printed."""
        outcome = await self.run(*arguments)
        assert outcome.exit_code == 0, outcome.output
        return outcome.stdout

    async def is_refused(self, *arguments):
        """Expects failure, and gives the complaint."""
        outcome = await self.run(*arguments)
        assert outcome.exit_code in (1, 2), outcome.output
        assert outcome.stdout == ""
        return outcome.stderr
