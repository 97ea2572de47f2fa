import signal

import pytest

from tests.client.command import FAIRDEAL
from tests.support.pseudo_terminal import in_terminal
from tests.support.waiting import until


@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM"])
async def test_the_terminal_is_restored(server, ending):
    async with in_terminal(*FAIRDEAL, "--server", server.url) as terminal:
        shown = terminal.shown
        await terminal.sees(b"Your name")
        await terminal.step("café ".encode("latin-1") + b"Ann\r", b"Leaderboard")
        if ending == "ctrl-c":
            terminal.type(b"\x03")
        else:
            terminal.process.send_signal(signal.SIGTERM)
        assert await terminal.process.wait() == 0, shown.decode()
        await until(lambda: b"\x1b[?1049l" in shown)
        assert terminal.modes() == terminal.modes_at_start
        for mode in (b"1049", b"1000", b"1003"):  # the second screen, and the mouse
            assert shown.rindex(b"\x1b[?%bl" % mode) > shown.rindex(b"\x1b[?%bh" % mode)
        assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")  # the cursor
