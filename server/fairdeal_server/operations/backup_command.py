"""Runs the organiser's `backup_command` after each backup, which takes a copy off this machine."""

import asyncio
import logging
import os
import subprocess
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import psutil

from fairdeal_server.clock import MINUTE, SECOND
from fairdeal_server.context import Context
from fairdeal_server.core.chores import Chore
from fairdeal_server.db import backup_times
from fairdeal_server.operations.kept_copies import KeptCopies
from fairdeal_server.text import without_passwords

log = logging.getLogger(__name__)

RETRY_AFTER = 15 * MINUTE
LONGEST_SECONDS = 3600
_OUTPUT_LOGGED = 1000  # bytes, from its end


class BackupCommand:
    def __init__(self, context: Context, kept_copies: Callable[[], Awaitable[KeptCopies]]) -> None:
        self._context = context
        self._kept_copies = kept_copies
        self._is_owed = False  # since a new backup or a failure. After a restart, only the stored time tells
        self.chore = Chore(self._run_if_owed, longest_sleep_seconds=RETRY_AFTER / SECOND)

    def on_backup(self) -> None:
        self._is_owed = True
        self.chore.wake()

    async def _run_if_owed(self) -> int | None:
        """Runs the command for the newest backup unless that has been done. After a failure, returns when to retry."""
        context = self._context
        if not context.settings.backup_command:
            return None
        copies = await self._kept_copies()
        if not (newest := await asyncio.to_thread(copies.newest_backup, context.now())):
            return None
        sent_ms = await context.store.read(backup_times.last_sent)
        if not self._is_owed and sent_ms is not None and newest.made_ms <= sent_ms <= context.now():
            return None
        self._is_owed = False
        failure = await _run(context.settings.backup_command, newest.file)
        context.troubles.note(
            "backup_command", failure and f"The newest backup wasn't copied: `backup_command` {failure}"
        )
        if failure:
            self._is_owed = True
            return context.now() + RETRY_AFTER
        await context.store.write(backup_times.note_sent, newest.made_ms, context.now())
        return None


async def _run(command: str, file: Path) -> str | None:
    """Runs the command in a shell, and returns how it failed, if it did. Its output goes only to the log."""
    # The paths go in variables, so that the shell never reads them as a command.
    environment = os.environ | {"BACKUP_FILE": str(file.absolute()), "BACKUP_DIR": str(file.absolute().parent)}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command, shell=True, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        try:
            status = await asyncio.to_thread(process.wait, LONGEST_SECONDS)
        except subprocess.TimeoutExpired:
            return "took over an hour, and was stopped"
        finally:
            _kill_if_running(process)
        if status == 0:
            return None
        output.seek(max(0, output.seek(0, os.SEEK_END) - _OUTPUT_LOGGED))
        said = without_passwords(output.read().decode(errors="replace").strip())
    log.error("the backup command failed", extra={"status": status, "output": said})
    return f"ended with status {status}"


def _kill_if_running(shell: "subprocess.Popen[bytes]") -> None:
    """Kills the shell with all that it has started, as when the server stops."""
    if shell.poll() is not None:
        return
    with suppress(psutil.NoSuchProcess):
        children = psutil.Process(shell.pid).children(recursive=True)
        shell.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
    shell.wait()
