"""Tells the other nodes of a PostgreSQL what this one has committed, sooner than they would find it by polling.

A NOTIFY is sent after the commit, and not in it: commits with one take turns across the whole database, each for as
long as its sync takes. A notification that is lost only makes a push late.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator

from sqlalchemy import Connection

from fairdeal_server.db.database import POSTGRES_SESSION, Database, first_line

CHANNEL = "fairdeal"
STORED = "stored"  # says that the table of announcements has new rows

_PAYLOAD_BYTES = 7_900


class Notifications:
    def __init__(self) -> None:
        self._sender = secrets.token_hex(4)
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()

    def add(self, subjects: Iterable[str]) -> None:
        if not self._unsent:
            self._has_unsent.set()
        self._unsent.update(subjects)

    async def next_payloads(self) -> list[str]:
        await self._has_unsent.wait()
        self._has_unsent.clear()
        subjects, self._unsent = self._unsent, set()
        return [f"{self._sender} {part}" for part in _cut_at_spaces(" ".join(subjects))]

    def of_others(self, payload: str) -> list[str]:
        sender, _, subjects = payload.partition(" ")
        return [] if sender == self._sender else subjects.split()


def notify(connection: Connection, payloads: list[str]) -> None:
    for payload in payloads:
        connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, payload))


def _cut_at_spaces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _PAYLOAD_BYTES:
        end = text.rindex(" ", start, start + _PAYLOAD_BYTES)
        yield text[start:end]
        start = end + 1
    yield text[start:]


async def listen(
    database: Database, on_payload: Callable[[str], None], on_attempt: Callable[[str | None], None]
) -> None:
    """Runs until it is cancelled. What is sent while it reconnects is lost, so the caller must poll as well.

    `on_attempt` is told why each attempt to connect failed, or None when it is listening.
    """
    import psycopg.conninfo  # It takes 13 MB, which a server on SQLite is spared.

    address = psycopg.conninfo.make_conninfo(
        "", **database.libpq_parameters() | {"application_name": "fairdeal-listener"}
    )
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
