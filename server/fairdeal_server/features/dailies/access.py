"""Who may see what a day keeps secret until it closes."""

from typing import Protocol

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import locked
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import DayAndDeal


class AboutADaily(Protocol):
    variant: str
    date: str


class DayAccess:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._access = context.access
        self._calendar = calendar

    async def reader_of_closed(self, visitor: Visitor, request: AboutADaily) -> DayAndDeal:
        await self._access.reader(visitor, request)
        found = await self._calendar.daily(request.variant, request.date)
        if not found.day.closed:
            raise locked("This stays secret until the day closes, one hour after it ends")
        return found
