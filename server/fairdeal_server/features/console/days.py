"""Annulling a day, and taking that back."""

from functools import partial

from sqlalchemy import Connection, func, select

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.core.route import Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.db import changes
from fairdeal_server.db.tables import days, deals
from fairdeal_server.features.accounts.organiser_requests import Organiser, console_action, console_route
from fairdeal_server.features.leaderboards import annulment


def routes(context: Context) -> Routes:
    return [
        console_route(context, console_requests.Days, list_days, follows=[changes.DAYS]),
        console_action(context, console_requests.SetAnnulled, partial(set_annulled, context.hooks)),
    ]


async def list_days(organiser: Organiser, request: console_requests.Days) -> console_replies.Days:
    return await organiser.read(_page, page_size(request.limit), request.offset)


def set_annulled(
    hooks: Hooks, connection: Connection, actor: Actor, request: console_requests.SetAnnulled
) -> replies.Ok:
    annulment.set_annulled(connection, actor, hooks, request.date, request.annulled)
    return replies.Ok()


def _page(connection: Connection, limit: int, offset: int) -> console_replies.Days:
    some = connection.execute(select(days).order_by(days.c.date.desc()).limit(limit).offset(offset)).all()
    of_these = select(deals.c.date, deals.c.variant).where(deals.c.date.in_([day.date for day in some]))
    dealt = {(date, variant) for date, variant in connection.execute(of_these)}
    rows = [
        console_replies.DayRow(
            date=day.date,
            closed=day.closed,
            annulled=day.annulled,
            recounting=day.recounted_through is not None,
            variants=[variant for variant in VARIANTS if (day.date, variant) in dealt],
        )
        for day in some
    ]
    return console_replies.Days(rows, connection.execute(select(func.count()).select_from(days)).scalar_one())
