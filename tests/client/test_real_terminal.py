import asyncio
import os
import signal

import pytest

from tests.client.command import FAIRDEAL
from tests.client.waiting import until

termios = pytest.importorskip("termios")


@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM"])
async def test_the_terminal_is_restored(server, ending):
    keyboard, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    before, shown = termios.tcgetattr(terminal), bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: shown.extend(os.read(keyboard, 65536)))
    game = await asyncio.create_subprocess_exec(
        *FAIRDEAL, "--server", server.url, stdin=terminal, stdout=terminal, stderr=terminal
    )
    try:
        await until(lambda: b"Your name" in shown, shown.decode)
        os.write(keyboard, "café ".encode("latin-1") + b"Ann\r")
        await until(lambda: b"Leaderboard" in shown or game.returncode is not None, shown.decode)
        if ending == "ctrl-c":
            os.write(keyboard, b"\x03")
        else:
            game.send_signal(signal.SIGTERM)
        assert await game.wait() == 0, shown.decode()
        await until(lambda: b"\x1b[?1049l" in shown)
        assert termios.tcgetattr(terminal) == before
        for mode in (b"1049", b"1000", b"1003"):  # the second screen, and the mouse
            assert shown.rindex(b"\x1b[?%bl" % mode) > shown.rindex(b"\x1b[?%bh" % mode)
        assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")  # the cursor
    finally:
        if game.returncode is None:
            game.kill()
            await game.wait()
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(terminal)
