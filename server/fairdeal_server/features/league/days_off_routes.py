"""The requests for days away, and the console's for holidays."""

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies, requests, rows
from fairdeal_server.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.route import Live, Route, Routes, signed_in
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.league import days_off
from fairdeal_server.scoring.seasons import days_after


class DaysOffRoutes:
    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._context = context
        self._calendar = calendar
        self.routes: Routes = [
            Route(requests.Away, signed_in, self.away, live=Live(_away_subjects)),
            Route(requests.SetAway, signed_in, self.set_away, cost=5),
            console_route(context, console_requests.Holidays, self.holidays, follows=[changes.DAYS]),
            console_action(context, console_requests.SetHolidays, self.set_holidays),
        ]

    async def away(self, visitor: Visitor, request: requests.Away, me: Player) -> replies.Away:
        return await self._context.store.read(days_off.read_away, me.id, (await self._calendar.today()).date)

    async def set_away(self, visitor: Visitor, request: requests.SetAway, me: Player) -> replies.Ok:
        today, typed = await self._calendar.today(), rows.DateRange(request.first, request.last)
        await self._context.store.write(days_off.set_away, me.id, typed, today.date, away=request.away)
        return replies.Ok()

    async def holidays(self, organiser: Organiser, request: console_requests.Holidays) -> console_replies.Holidays:
        tomorrow = days_after((await self._calendar.today()).date, 1)
        return console_replies.Holidays(tomorrow, await organiser.read(days_off.holidays_from, tomorrow))

    def set_holidays(self, connection: Connection, actor: Actor, request: console_requests.SetHolidays) -> replies.Ok:
        today = days.date_at(connection, self._context.settings, actor.now)
        typed = rows.DateRange(request.first, request.last)
        days_off.set_holidays(connection, actor, typed, today, are_holidays=request.holidays)
        return replies.Ok()


def _away_subjects(request: requests.Away, player_id: int | None) -> list[str]:
    return [changes.own_games_subject(player_id or ""), changes.DAYS]
