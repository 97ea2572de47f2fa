"""Reminds a chat of the day's deals, at its hour in the server's zone."""

from collections.abc import Collection
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select, update

from fairdeal_server.clock import HOUR, to_ms
from fairdeal_server.context import Context
from fairdeal_server.db import changes
from fairdeal_server.db.tables import webhooks
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.features.webhooks import outbox, stored
from fairdeal_server.features.webhooks.outbox import Event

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
        self._last_dates: dict[int, str] = {}  # by hour, the date up to which all its webhooks have been reminded
        self.is_outdated = True

    async def queue_due(self) -> None:
        store = self._context.store
        if self.is_outdated:
            self.is_outdated = False  # before reading, so that a change made meanwhile isn't missed
            try:
                self._last_dates = await store.read(_last_dates)
            except Exception:
                self.is_outdated = True
                raise
        if not (day := self._calendar.open_day):
            return
        zone, now = self._context.settings.time_zone, self._context.now.trusted()
        hours = [hour for hour, last in self._last_dates.items() if last < day.date and is_timely(day, hour, zone, now)]
        if hours:
            await store.write(_queue, day.date, hours)
            self.is_outdated = True


def forget_day(connection: Connection, withdrawn: str) -> None:
    """Forgets the reminders of a day that a wrong clock opened, so that the real days before it get theirs."""
    before = days.before(connection, withdrawn) or ""
    connection.execute(update(webhooks).where(webhooks.c.reminded_on >= withdrawn).values(reminded_on=before))
    changes.announce(connection, stored.WEBHOOKS)


def _last_dates(connection: Connection) -> dict[int, str]:
    hour = webhooks.c.reminder_hour
    wanted = select(hour, func.min(webhooks.c.reminded_on)).where(hour.is_not(None), ~webhooks.c.stopped)
    return dict(connection.execute(wanted.group_by(hour)).all())


def _queue(connection: Connection, today: str, hours: Collection[int]) -> None:
    ids = outbox.listening(connection, webhooks.c.reminder_hour.in_(hours), webhooks.c.reminded_on < today)
    connection.execute(update(webhooks).where(webhooks.c.id.in_(ids)).values(reminded_on=today))
    outbox.add(connection, Event.REMINDER, [(webhook_id, today) for webhook_id in ids])
