"""Acts on what has been written, by this node, another node or an organiser's command."""

import asyncio
from contextlib import suppress

from fairdeal_server.core.context import Context
from fairdeal_server.core.topics import Topics
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.presence import Presence
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games.cache import GameCache

POLL_SECONDS = 0.3
REST_SECONDS = 0.05  # under load, one read takes in many commits


class ChangeListener:
    def __init__(
        self, context: Context, calendar: Calendar, cache: GameCache, topics: Topics, presence: Presence
    ) -> None:
        self._store = context.store
        self._calendar = calendar
        self._cache = cache
        self._topics = topics
        self._presence = presence
        self._seen = 0

    async def begin(self) -> None:
        self._seen = await self._store.read(changes.newest)

    async def wait(self) -> None:
        await asyncio.sleep(REST_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._store.has_changes.wait()
        self._store.has_changes.clear()

    def take_hints(self, hints: list[str]) -> None:
        for subject in hints:
            if subject == changes.STORED:
                self._store.has_changes.set()
            else:
                self._topics.touch(subject)

    async def catch_up(self) -> None:
        newest, subjects = await self._store.read(changes.since, self._seen)
        player_ids = {int(subject.partition(":")[2]) for subject in subjects if subject.startswith("player:")}
        if newest - self._seen >= changes.KEPT:  # this node was cut off for so long that events are gone
            player_ids |= set(self._presence.player_ids())
            subjects |= {changes.DAYS, changes.BOARDS}
            self._cache.forget()
            self._topics.touch_all()
        if changes.DAYS in subjects:
            await self._calendar.refresh()
        if player_ids:
            self._cache.forget(player_ids)
        for player_id in player_ids:
            await self._presence.recheck(player_id)
        if changes.BOARDS in subjects:
            self._topics.touch_all("board:")
        for subject in subjects:
            self._topics.touch(subject)
        self._seen = max(self._seen, newest)

    async def poll_games(self) -> None:
        """Other nodes' moves come as hints, which can get lost."""
        self._topics.touch_all("game:", "room:")
