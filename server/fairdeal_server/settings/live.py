"""Keeps a running server's settings and announcement as they are stored."""

import asyncio
from collections.abc import Callable

from sqlalchemy import Connection

from fairdeal_protocol.rows import Announcement
from fairdeal_server.db.store import Store
from fairdeal_server.settings import Settings, announcement, stored_settings


class LiveSettings:
    def __init__(self, store: Store, given: Settings) -> None:
        self._store = store
        self.given = given  # by this node's flags, variables and file
        self.current = given
        self.announcement: Announcement | None = None
        self._listeners: list[Callable[[Settings, Settings], None]] = []
        self._turn = asyncio.Lock()  # so that an older reading never replaces a newer

    def subscribe(self, listener: Callable[[Settings, Settings], None]) -> None:
        """The listener is called with the old and the new settings, after each change."""
        self._listeners.append(listener)

    async def start(self) -> None:
        await self._store.write(stored_settings.note_fixed, self.given)
        await self.reload()

    async def reload(self) -> None:
        async with self._turn:
            old = self.current
            self.current, self.announcement = await self._store.read(self._read)
            if self.current != old:
                for listener in self._listeners:
                    listener(old, self.current)

    def _read(self, connection: Connection) -> tuple[Settings, Announcement | None]:
        return stored_settings.in_force(connection, self.given), announcement.current(connection)
