"""A clock that the run can set for all of its nodes at once. As a program, it is `fairdeal-server` on that clock."""

import mmap
import struct
import sys
import time
from datetime import timedelta
from pathlib import Path

_OFFSETS = struct.Struct("qq")  # in nanoseconds: the time that has been skipped, and the sum of the steps


class FalseClock:
    def __init__(self, file: Path) -> None:
        self.file = file
        if not file.exists():
            file.write_bytes(bytes(_OFFSETS.size))
        with file.open("r+b") as opened:
            self._shared = mmap.mmap(opened.fileno(), _OFFSETS.size)

    def now(self) -> int:
        return (time.time_ns() + int(sum(_OFFSETS.unpack_from(self._shared)))) // 1_000_000

    def monotonic(self) -> int:
        return (time.monotonic_ns() + int(_OFFSETS.unpack_from(self._shared)[0])) // 1_000_000

    def skip(self, **duration: float) -> None:
        """As if so much time had passed."""
        self._add(0, timedelta(**duration))

    def step(self, **duration: float) -> None:
        """As if the machine's clock had been set."""
        self._add(1, timedelta(**duration))

    def _add(self, index: int, duration: timedelta) -> None:
        # One aligned word at a time, so that no node reads half of a change.
        with memoryview(self._shared).cast("q") as offsets:
            offsets[index] += duration // timedelta(microseconds=1) * 1000


if __name__ == "__main__":
    from fairdeal_server import clock

    false_clock = FalseClock(Path(sys.argv.pop(1)))
    # Before the rest of the server imports them.
    vars(clock).update(system_clock=false_clock.now, monotonic_clock=false_clock.monotonic)

    from fairdeal_server.cli import main

    main()
