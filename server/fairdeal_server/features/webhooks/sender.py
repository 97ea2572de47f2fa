"""Sends what is in the outbox. Each address has a task of its own, so none waits for another."""

import asyncio
import logging
from collections.abc import Callable

from sqlalchemy import Connection

from fairdeal_server.context import Context
from fairdeal_server.core.chores import REST_AFTER_FAULT_SECONDS, Chore
from fairdeal_server.core.tasks import cancel
from fairdeal_server.db.database import DatabaseDown
from fairdeal_server.features.webhooks import composing, outbox, stored
from fairdeal_server.features.webhooks.http_sender import HttpSender
from fairdeal_server.features.webhooks.outbox import OutboxEntry
from fairdeal_server.features.webhooks.outcomes import Outcome, Verdict

log = logging.getLogger(__name__)

LAST_WAIT_SECONDS = 1  # as the server stops: a message that is cut off is sent again at the next start

_OWN_FAULT = Outcome(Verdict.GIVE_UP, "The server ran into a fault of its own, and has logged it")


class Sender:
    def __init__(self, context: Context, http_sender: HttpSender) -> None:
        self._context = context
        self._store = context.store
        self._http_sender = http_sender
        self.sending: dict[int, asyncio.Task[None]] = {}  # by entry
        self.chore = Chore(self._send_due, subjects=[stored.WEBHOOKS], pause_seconds=0.25)

    async def close(self) -> None:
        if self.sending:
            await asyncio.wait(self.sending.values(), timeout=LAST_WAIT_SECONDS)
        await cancel(*self.sending.values())

    async def _send_due(self) -> int | None:
        """Begins to send the messages that are due, and returns when the next one is."""
        node_id, now = self._context.heartbeat.node_id, self._context.now()
        entries, others_are_sending = await self._store.read(outbox.first_in_line, node_id)
        if due := [entry.id for entry in entries if entry.due_ms <= now and entry.id not in self.sending]:
            await self._context.heartbeat.beat()  # other nodes honour a claim only once they know of this one
            claimed = await self._store.write(outbox.claim, node_id, due, now)
            for entry in claimed:
                self.sending[entry.id] = asyncio.create_task(self._send(entry))
            if len(claimed) < len(due):
                return now
        if others_are_sending:  # Nobody announces the death of a node, so its entries have to be watched.
            return now
        return min((entry.due_ms for entry in entries if entry.due_ms > now), default=None)

    async def _send(self, entry: OutboxEntry) -> None:
        try:
            if outcome := await self._try(entry):
                if outcome.verdict is not Verdict.DELIVERED:
                    log.warning("a message wasn't delivered", extra={"webhook": entry.webhook_id, "why": outcome.words})
                now = self._context.now()
                await self._record(lambda connection: outbox.settle(connection, entry, outcome, now))
            else:
                await self._record(lambda connection: outbox.drop(connection, entry))
        except Exception as error:
            if not isinstance(error, DatabaseDown):
                log.exception("a message couldn't be settled, and will be tried again")
            await asyncio.sleep(REST_AFTER_FAULT_SECONDS)
        finally:
            del self.sending[entry.id]
            self.chore.wake()

    async def _try(self, entry: OutboxEntry) -> Outcome | None:
        """Posts an entry's message, and returns how that went, or None if there is nothing to say any more."""
        try:
            async with self._context.throttle.slice():
                post = await self._store.read(composing.compose, self._context.settings, entry, self._context.now())
        except DatabaseDown:
            raise
        except Exception:
            log.exception("a message couldn't be made", extra={"webhook": entry.webhook_id, "event": entry.event})
            return _OWN_FAULT
        return await self._http_sender.send(post) if post else None

    async def _record(self, write: Callable[[Connection], None]) -> None:
        """Waits out an outage, since forgetting that a message was delivered would send it again."""
        while True:
            try:
                return await self._store.write(write)
            except DatabaseDown:
                await asyncio.sleep(1)
