"""Reminds a chat of the day's deals, at its hour in the server's zone."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select, update

from fairdeal_server.clock import HOUR, to_ms
from fairdeal_server.context import Context
from fairdeal_server.core.chores import Chore
from fairdeal_server.db import changes
from fairdeal_server.db.tables import webhooks
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.webhooks import outbox, stored
from fairdeal_server.features.webhooks.outbox import Event
from fairdeal_server.settings import stored_settings

LATEST = 2 * HOUR  # after its hour


def due_ms(day: Day, hour: int, time_zone: str) -> int:
    """Returns when a day's reminder is due.

    An hour that the clocks skip counts as the one after it, and one that they repeat as the first.
    """
    return to_ms(datetime.combine(date.fromisoformat(day.date), time(hour), ZoneInfo(time_zone)))


def is_timely(day: Day, hour: int, time_zone: str, now: int) -> bool:
    due = due_ms(day, hour, time_zone)
    return due <= now < min(due + LATEST, day.ends_ms)


class Reminders:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._context = context
        self._calendar = calendar
        self.chore = Chore(self._queue_due, subjects=[stored.WEBHOOKS, changes.DAYS, stored_settings.SUBJECT])

    async def _queue_due(self) -> int | None:
        """Queues the reminders that are due, and returns when today's next one is."""
        store, clock = self._context.store, self._context.now
        if not (day := self._calendar.open_day):
            return clock()
        waiting = await store.read(_hours_not_reminded, day.date)
        zone, now = self._context.settings.time_zone, clock.trusted()
        if hours := [hour for hour in waiting if is_timely(day, hour, zone, now)]:
            await store.write(_queue, day.date, hours)
        return min((due for hour in waiting if (due := due_ms(day, hour, zone)) > now), default=None)


def forget_day(connection: Connection, withdrawn: str) -> None:
    """Forgets the reminders of a day that a wrong clock opened, so that the real days before it get theirs."""
    before = days.before(connection, withdrawn) or ""
    connection.execute(update(webhooks).where(webhooks.c.reminded_on >= withdrawn).values(reminded_on=before))
    changes.announce(connection, stored.WEBHOOKS)


def _hours_not_reminded(connection: Connection, today: str) -> Sequence[int]:
    hour = webhooks.c.reminder_hour
    waiting = select(hour).where(hour.is_not(None), ~webhooks.c.stopped, webhooks.c.reminded_on < today)
    return connection.scalars(waiting.distinct()).all()


def _queue(connection: Connection, today: str, hours: Collection[int]) -> None:
    ids = outbox.listening(connection, webhooks.c.reminder_hour.in_(hours), webhooks.c.reminded_on < today)
    connection.execute(update(webhooks).where(webhooks.c.id.in_(ids)).values(reminded_on=today))
    outbox.add(connection, Event.REMINDER, [(webhook_id, today) for webhook_id in ids])
