"""Keeps `context.settings` and `context.announcement` as they are stored."""

import asyncio

from sqlalchemy import Connection

from fairdeal_protocol.rows import Announcement
from fairdeal_server.context import Context
from fairdeal_server.settings import Settings, announcement, stored_settings


class LiveSettings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.given = context.settings  # by this node's flags, variables and file
        self._turn = asyncio.Lock()  # so that an older reading never replaces a newer

    async def start(self) -> None:
        await self._context.store.write(stored_settings.note_fixed, self.given)
        await self.reload()

    async def reload(self) -> None:
        context = self._context
        async with self._turn:
            old = context.settings
            context.settings, context.announcement = await context.store.read(self._read)
            if context.settings != old:
                for listener in context.on_new_settings:
                    listener(old, context.settings)

    def _read(self, connection: Connection) -> tuple[Settings, Announcement | None]:
        return stored_settings.in_force(connection, self.given), announcement.current(connection)
