"""Has a room read again when it changes by time alone: its countdown ends, or a member has been gone for too long."""

from collections.abc import Iterable
from math import inf

from fairdeal_server.context import Context
from fairdeal_server.db import changes


class Alarms:
    def __init__(self, context: Context) -> None:
        self._now = context.now
        self._publisher = context.publisher
        self._due: dict[str, float] = {}  # by the room's code
        self._next = inf

    def set(self, code: str, moments: Iterable[int]) -> None:
        """Sets the room's alarm. Only the earliest is kept, as the read that it causes sets the next."""
        if (due := min(moments, default=inf)) < self._due.get(code, inf):
            self._due[code] = due
            self._next = min(self._next, due)

    async def ring(self) -> None:
        if (now := self._now()) < self._next:
            return
        for code in [code for code, due in self._due.items() if due <= now]:
            del self._due[code]
            self._publisher.touch(changes.room_subject(code))
            self._publisher.touch(changes.lobby_subject(code))
        self._next = min(self._due.values(), default=inf)
