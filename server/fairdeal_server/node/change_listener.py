"""Listens for what has been written, by this node, another node or an organiser's command."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fairdeal_server.core.chores import Chores
from fairdeal_server.db import changes, notifications
from fairdeal_server.db.changes import Changes
from fairdeal_server.db.notifications import Notifications
from fairdeal_server.db.store import Store
from fairdeal_server.node.server_clock import JUMP, ServerClock
from fairdeal_server.node.troubles import Troubles
from fairdeal_server.push.publisher import Publisher

POLL_SECONDS = 0.85  # A command is taken in within a second.
NOTIFY_SECONDS = 0.1  # from one sending of notifications to the next
REST_SECONDS = 0.05  # Under load, one read takes in many commits.

OnChange = Callable[[Changes], Awaitable[None]]


class ChangeListener:
    def __init__(self, store: Store, clock: ServerClock, publisher: Publisher, troubles: Troubles) -> None:
        self._store = store
        self._clock = clock
        self._publisher = publisher
        self._troubles = troubles
        self._seen = changes.Bookmark()
        self._has_found_changes = False  # at the last read
        self._turn = asyncio.Lock()

    async def start(self, chores: Chores, on_change: OnChange) -> None:
        self._seen = await self._store.read(changes.bookmark)
        chores.repeat(partial(self.catch_up, on_change), self._wait)
        if pending := self._store.notifications:
            chores.every(NOTIFY_SECONDS, partial(self._send_notifications, pending))
            chores.every(1, partial(self._listen, pending))
            chores.every(1, self._poll_moves)

    async def catch_up(self, on_change: OnChange) -> None:
        """Reads what has changed, and tells `on_change` of it, and then those who follow a reply."""
        async with self._turn:
            newest, changed = await self._store.read(changes.since, self._seen)
            if changes.CLOCK in changed.subjects:
                self._clock.lead_ms = 0
            self._has_found_changes = bool(changed.subjects) or changed.some_were_missed
            if self._has_found_changes:
                await on_change(changed)
            if changed.some_were_missed:
                self._publisher.touch_all()
            self._publisher.touch(*changed.subjects)
            self._seen = newest

    async def confirm_time(self) -> None:
        """Follows a correction of the clock that the organiser has just made, without waiting for the next poll.

        Await it between reading a stored time and comparing that with the clock, as the correction sets stored times
        back too. Only a server that is far ahead of its machine can be corrected, so others read nothing.
        """
        if self._clock.lead_ms > JUMP // 2:
            _, changed = await self._store.read(changes.since, self._seen)
            if changes.CLOCK in changed.subjects:
                self._clock.lead_ms = 0

    async def _wait(self) -> None:
        if self._has_found_changes:
            await asyncio.sleep(REST_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._store.has_changes.wait()
        self._store.has_changes.clear()

    async def _listen(self, pending: Notifications) -> None:
        def on_payload(payload: str) -> None:
            for subject in pending.of_others(payload):
                if subject == notifications.STORED:
                    self._store.has_changes.set()
                else:
                    self._publisher.touch(subject)

        await notifications.listen(self._store.database, on_payload, self._note_attempt)

    def _note_attempt(self, failure: str | None) -> None:
        message = f"This node can't listen to PostgreSQL, so other nodes' moves show a second late: {failure}"
        self._troubles.note("listener", message if failure else None)
        # These are too many to be polled all the time, but their notifications since the last attempt are lost.
        self._publisher.touch_all(changes.own_games_subject(""))

    async def _send_notifications(self, pending: Notifications) -> None:
        await self._store.read(notifications.notify, await pending.next_payloads())

    async def _poll_moves(self) -> None:
        """Reads watched games and rooms again, as the notifications of other nodes' moves can get lost."""
        self._publisher.touch_all(changes.game_subject(""), changes.room_subject(""))
