"""Two nodes on one PostgreSQL send each message once between them."""

import asyncio

import pytest
from sqlalchemy import update

from fairdeal_server.core.tasks import cancel
from fairdeal_server.db import nodes, tables
from fairdeal_server.features.webhooks.feature import Webhooks
from tests.support.chat import Answer, deliver


@pytest.fixture
def database(postgres):
    return postgres.new_migrated_database()


async def test_one_node_sends_and_the_other_takes_over_when_it_dies(server, start_server, chat, add, ann):
    both = [server, await start_server(clock=server.clock)]
    for channel in "abc":
        await add(channel, "--results", "--remind-at", "13", kind="json")
    await ann.lose()
    await deliver(*both)
    await deliver(*both, hours=1)
    await deliver(*both, minutes=1)
    for channel in "abc":
        assert [post.json["type"] for post in chat.posts[channel]] == ["game.finished", "day.reminder"]

    chat.will_answer("a", Answer(after=asyncio.Event()))
    await server.advance(hours=12)
    await chat.received("a", 3)
    with server.database.reading() as connection:
        (node_id,) = {row.node_id for row in connection.execute(tables.outbox.select()) if row.webhook_id == 1}
    dying, other = both if server.app.context.heartbeat.node_id == node_id else both[::-1]
    await deliver(other, seconds=1)
    assert len(chat.posts["a"]) == 3

    # As if killed: it says no last word, and its heartbeat grows old.
    await dying.app.chores.stop()
    await cancel(*dying.app.features[Webhooks].sender.sending.values())
    with server.database.writing() as connection:
        silent = update(tables.nodes).where(tables.nodes.c.id == node_id)
        connection.execute(silent.values(saved_ms=tables.nodes.c.saved_ms - nodes.SILENT_FOR))
    cut_off, again = (await chat.received("a", 4))[2:]
    assert again.json["type"] == "day.closed"
    assert again.headers["webhook-id"] == cut_off.headers["webhook-id"]
