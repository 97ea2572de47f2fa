"""Runs a program in a real terminal, 80 by 24."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest

from tests.support.waiting import until

termios = pytest.importorskip("termios")


class PseudoTerminal:
    def __init__(self):
        self.keyboard, self.device = os.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self.modes_at_start = self.modes()
        self.shown = bytearray()  # all that was written, control codes too
        self.process = None

    def modes(self):
        return termios.tcgetattr(self.device)

    def type(self, keys):
        os.write(self.keyboard, keys)

    async def step(self, keys, text):
        """Types, and waits for the text to be written anew."""
        start = len(self.shown)
        self.type(keys)
        await self.sees(text, start)

    async def sees(self, text, start=0):
        await until(lambda: text in self.shown[start:] or self.process.returncode is not None, self.shown.decode)
        assert text in self.shown[start:], self.shown.decode()


@asynccontextmanager
async def in_terminal(*command, **environment):
    terminal, loop = PseudoTerminal(), asyncio.get_running_loop()
    loop.add_reader(terminal.keyboard, lambda: terminal.shown.extend(os.read(terminal.keyboard, 65536)))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal.device)
    try:
        terminal.process = await asyncio.create_subprocess_exec(*command, env=os.environ | environment, **streams)
        yield terminal
    finally:
        if terminal.process and terminal.process.returncode is None:
            terminal.process.kill()
            await terminal.process.wait()
        loop.remove_reader(terminal.keyboard)
        os.close(terminal.keyboard)
        os.close(terminal.device)
