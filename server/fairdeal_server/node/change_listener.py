"""Listens for what has been written, by this node, another node or an organiser's command."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fairdeal_server.core.chores import Chores
from fairdeal_server.db import changes, notifications
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.store import Store
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.push.topics import Topics

POLL_SECONDS = 0.3
HINT_SECONDS = 0.1  # from one sending to the next
REST_SECONDS = 0.05  # under load, one read takes in many commits


class ChangeListener:
    def __init__(
        self, store: Store, topics: Topics, troubles: Troubles, take_in: Callable[[Changes], Awaitable[None]]
    ) -> None:
        self._store = store
        self._topics = topics
        self._troubles = troubles
        self._take_in = take_in
        self._seen = changes.Bookmark()
        self._turn = asyncio.Lock()

    async def start(self, chores: Chores) -> None:
        self._seen = await self._store.read(changes.bookmark)
        chores.repeat(self.catch_up, self._wait)
        if self._store.hints:
            chores.every(HINT_SECONDS, self._send_hints)
            chores.every(1, self._listen)
            chores.every(1, self._poll_moves)

    async def catch_up(self) -> None:
        async with self._turn:
            newest, subjects, some_were_missed = await self._store.read(changes.since, self._seen)
            if subjects or some_were_missed:
                await self._take_in(Changes(subjects, some_were_missed))
            if some_were_missed:
                self._topics.touch_all()
            self._topics.touch(*subjects)
            self._seen = newest

    async def is_waiting(self, subject: str) -> bool:
        """Whether the subject has been announced, and not yet taken in."""
        _, subjects, _ = await self._store.read(changes.since, self._seen)
        return subject in subjects

    async def _wait(self) -> None:
        await asyncio.sleep(REST_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._store.has_changes.wait()
        self._store.has_changes.clear()

    async def _listen(self) -> None:
        await notifications.listen(self._store.database, self._take_hints, self._note_attempt)

    def _note_attempt(self, failure: str | None) -> None:
        message = f"This node can't listen to PostgreSQL, so other nodes' moves show a second late: {failure}"
        self._troubles.note("listener", message if failure else None)
        # These are too many to be polled all the time, but their hints since the last attempt are lost.
        self._topics.touch_all(changes.own_games_subject(""))

    async def _send_hints(self) -> None:
        assert self._store.hints
        await self._store.read(notifications.notify, await self._store.hints.next_payloads())

    def _take_hints(self, payload: str) -> None:
        assert self._store.hints
        for subject in self._store.hints.of_others(payload):
            if subject == notifications.STORED:
                self._store.has_changes.set()
            else:
                self._topics.touch(subject)

    async def _poll_moves(self) -> None:
        """Other nodes' moves come as hints, which can get lost."""
        self._topics.touch_all(changes.game_subject(""), changes.room_subject(""))
