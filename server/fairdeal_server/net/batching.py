"""Serves the sockets in batches: what has arrived is read together, and what is to be sent is written together.

The moves of one batch share a commit, which costs as much as many of them. With 2,000 players at a move a second, a
move takes 1.9 times the CPU without this, and with 200 in a closed loop 1.1 times. The price is a wait of up to 10 ms
under load. docs/performance.md has the method.
"""

import asyncio
from collections.abc import Callable

# From one batch of reading to the next. It grows with the batch, so a few players never wait for it.
SECONDS_A_SOCKET = 0.002
LONGEST_SECONDS = 0.01


class SocketBatcher:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._readers: list[Callable[[], None]] = []
        self._writers: list[Callable[[], None]] = []
        self._next_reading = 0.0

    def read_soon(self, read: Callable[[], None]) -> None:
        if not self._readers:
            self._loop.call_at(self._next_reading, self._read_all)
        self._readers.append(read)

    def write_soon(self, write: Callable[[], None]) -> None:
        if not self._writers:
            self._loop.call_soon(self._write_all)
        self._writers.append(write)

    def _read_all(self) -> None:
        readers, self._readers = self._readers, []
        self._next_reading = self._loop.time() + min(LONGEST_SECONDS, SECONDS_A_SOCKET * (len(readers) - 1))
        self._call_each(readers)

    def _write_all(self) -> None:
        writers, self._writers = self._writers, []
        self._call_each(writers)

    def _call_each(self, calls: list[Callable[[], None]]) -> None:
        for call in calls:
            try:
                call()
            except Exception as error:
                self._loop.call_exception_handler({"message": "a socket failed", "exception": error})
