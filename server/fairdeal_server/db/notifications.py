"""Listens to PostgreSQL for the other nodes' hints."""

import asyncio
from collections.abc import Callable

import psycopg
from psycopg.conninfo import make_conninfo

from fairdeal_server.db.database import POSTGRES_SESSION, Database, first_line
from fairdeal_server.db.hints import CHANNEL


async def listen(
    database: Database, on_payload: Callable[[str], None], on_attempt: Callable[[str | None], None]
) -> None:
    """Runs until it is cancelled. What is sent while it reconnects is lost, so the caller must poll as well.

    `on_attempt` is told why each attempt to connect failed, or None when it is listening.
    """
    address = make_conninfo("", **database.libpq_parameters() | {"application_name": "fairdeal-listener"})
    while True:
        is_listening = False
        try:
            async with await psycopg.AsyncConnection.connect(address, autocommit=True) as connection:
                await connection.execute(f"{POSTGRES_SESSION}; LISTEN {CHANNEL}")
                is_listening = True
                on_attempt(None)
                async for notification in connection.notifies():
                    on_payload(notification.payload)
        except psycopg.Error as error:
            if not is_listening:
                on_attempt(first_line(error))
        await asyncio.sleep(1)
