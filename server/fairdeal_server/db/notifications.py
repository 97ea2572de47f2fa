"""Listens to PostgreSQL for the other nodes' hints."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import psycopg
from sqlalchemy import URL

from fairdeal_server.db.changes import CHANNEL


async def listen(url: URL, on_hints: Callable[[list[str]], None]) -> None:
    """Runs until it is cancelled. What is sent while it reconnects is lost, so the caller must poll as well."""
    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        with suppress(psycopg.Error):
            connection = await psycopg.AsyncConnection.connect(
                address, autocommit=True, connect_timeout=3, keepalives_idle=5, application_name="fairdeal-listener"
            )
            async with connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                async for notification in connection.notifies():
                    on_hints(notification.payload.split())
        await asyncio.sleep(1)
