"""The console's requests about webhooks."""

from functools import partial

from sqlalchemy import Connection

from fairdeal_protocol import console_replies, console_requests, replies
from fairdeal_server.clock import to_iso
from fairdeal_server.core.console import Organiser, console_route
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Routes
from fairdeal_server.db import changes
from fairdeal_server.features.clubs import club_choice
from fairdeal_server.features.webhooks import composing, outbox, stored
from fairdeal_server.features.webhooks.courier import Courier
from fairdeal_server.features.webhooks.stored import Webhook


def routes(context: Context, courier: Courier) -> Routes:
    return [
        console_route(context, console_requests.Webhooks, list_webhooks, follows=[stored.WEBHOOKS, changes.CLUBS]),
        console_route(context, console_requests.WebhookAdd, add),
        console_route(context, console_requests.WebhookChange, change),
        console_route(context, console_requests.WebhookTest, partial(test, courier), cost=20, waits_aside=True),
        console_route(context, console_requests.WebhookRemove, remove),
    ]


async def list_webhooks(organiser: Organiser, _: console_requests.Webhooks) -> console_replies.Webhooks:
    settings = organiser.context.settings

    def read(connection: Connection) -> console_replies.Webhooks:
        clubs = club_choice.offered(connection)
        rows = list(map(_row, stored.every(connection)))
        return console_replies.Webhooks(rows, clubs, bool(settings.public_url), settings.time_zone)

    return await organiser.read(read)


async def add(organiser: Organiser, request: console_requests.WebhookAdd) -> console_replies.WebhookAdded:
    webhook = await organiser.write(
        stored.add,
        *(request.address, request.service, request.club),
        results=request.results,
        reminder_hour=request.reminder_hour,
    )
    return console_replies.WebhookAdded(webhook.id, webhook.secret if webhook.kind == "json" else None)


async def change(organiser: Organiser, request: console_requests.WebhookChange) -> replies.Ok:
    await organiser.write(
        stored.choose_messages, request.webhook, results=request.results, reminder_hour=request.reminder_hour
    )
    return replies.Ok()


async def test(courier: Courier, organiser: Organiser, request: console_requests.WebhookTest) -> replies.Ok:
    """Its outcome shows in the list, like any other."""
    context = organiser.context
    entry, post = await organiser.read(composing.compose_test, context.settings, request.webhook, context.now())
    await organiser.write(outbox.settle_test, entry, await courier.send(post))
    return replies.Ok()


async def remove(organiser: Organiser, request: console_requests.WebhookRemove) -> replies.Ok:
    await organiser.write(stored.remove, request.webhook)
    return replies.Ok()


def _row(webhook: Webhook) -> console_replies.WebhookRow:
    return console_replies.WebhookRow(
        webhook=webhook.id,
        kind=webhook.kind,
        address=webhook.shown_address,
        club=webhook.club_name,
        results=webhook.results,
        reminder_hour=webhook.reminder_hour,
        tried_at=None if webhook.tried_ms is None else to_iso(webhook.tried_ms),
        delivered=webhook.delivered,
        outcome=webhook.outcome,
        stopped=webhook.stopped,
        waiting=webhook.waiting,
        has_key=webhook.key_id is not None,
    )
