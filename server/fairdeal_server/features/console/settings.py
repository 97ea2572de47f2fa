"""The settings that change with no restart, and the announcement."""

import asyncio
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from fairdeal_protocol import ErrorCode, console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.context import Context
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Routes
from fairdeal_server.db import changes
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_route
from fairdeal_server.features.dailies import days
from fairdeal_server.scoring.day_bounds import Bounds, current_day
from fairdeal_server.settings import CHANGEABLE, Settings, announcement, stored_settings
from fairdeal_server.settings.config import ConfigError, as_typed, read_changes

WOULD_LOCK_OUT = (
    "That would lock you out: this page may connect only because it is at the public address. "
    "First have the proxy pass on the Host header, or add this page's address to the origins setting"
)


def routes(context: Context) -> Routes:
    subjects = [stored_settings.SUBJECT, changes.DAYS]
    return [
        console_route(context, console_requests.Settings, show, follows=subjects),
        console_route(context, console_requests.ChangeSettings, change),
        console_route(context, console_requests.Announce, announce),
    ]


async def show(organiser: Organiser, _: console_requests.Settings) -> console_replies.Settings:
    return await organiser.read(_shown, organiser.context.live_settings.given, organiser.is_from_network)


async def change(organiser: Organiser, request: console_requests.ChangeSettings) -> replies.Ok:
    try:
        values = await asyncio.to_thread(read_changes, request.values, "the console")
    except ConfigError as error:
        raise Refusal(ErrorCode.BAD_REQUEST, error.advice, field=error.key) from None
    if "public_url" in values and not organiser.could_connect_under(values["public_url"]):
        raise Refusal(ErrorCode.FORBIDDEN, WOULD_LOCK_OUT, field="public_url")

    def store(connection: Connection, actor: Actor, _: console_requests.ChangeSettings) -> replies.Ok:
        stored_settings.change(connection, actor, organiser.context.live_settings.given, values)
        return replies.Ok()

    await organiser.carry_out(request, store)
    await organiser.context.live_settings.reload()
    return replies.Ok()


async def announce(organiser: Organiser, request: console_requests.Announce) -> replies.Ok:
    await organiser.carry_out(request, _store_announcement)
    await organiser.context.live_settings.reload()
    return replies.Ok()


def _store_announcement(connection: Connection, actor: Actor, request: console_requests.Announce) -> replies.Ok:
    announcement.change(connection, actor, request.text)
    return replies.Ok()


def _shown(connection: Connection, given: Settings, is_from_network: bool) -> console_replies.Settings:
    settings = stored_settings.in_force(connection, given)
    if is_from_network:
        settings = settings.on_network()
    return console_replies.Settings(
        values={key: as_typed(getattr(settings, key)) for key in CHANGEABLE},
        fixed_by=settings.fixed_by,
        undecided=settings.undecided,
        next_day=_next_day(connection, settings),
        announcement=announcement.current(connection),
        longest_announcement=announcement.LONGEST,
    )


def _next_day(connection: Connection, settings: Settings) -> console_replies.NextDay | None:
    if not (day := days.latest(connection)):
        return None
    bounds = current_day(Bounds(day.date, day.opens_ms, day.ends_ms), ZoneInfo(settings.time_zone), day.ends_ms)
    level = days.wanted_level(connection, settings, bounds.date)
    prepared = days.prepared_levels(connection, bounds.date)
    is_outdated = any(prepared.get(variant, level) != level for variant in settings.variants)
    return console_replies.NextDay(
        date=bounds.date,
        opens_at=to_iso(bounds.opens_ms),
        ends_at=to_iso(bounds.ends_ms),
        level=level,
        choosing_anew=is_outdated,
    )
