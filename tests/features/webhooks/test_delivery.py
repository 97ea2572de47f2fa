"""Chats that are slow, down or gone."""

import asyncio
import logging
import socket
from email.utils import format_datetime

from sqlalchemy import event, func, select

from fairdeal_server.clock import to_datetime
from fairdeal_server.db import tables
from fairdeal_server.features.webhooks import outbox, posting
from fairdeal_server.features.webhooks.formats import Post
from fairdeal_server.features.webhooks.outbox import Event
from tests.support.certificates import self_signed
from tests.support.chat import TOKEN, Answer, StandInChat, deliver


async def test_messages_are_retried_in_order_and_survive_a_restart(server, organiser, chat, add, ann, bob, caplog):
    caplog.set_level(logging.DEBUG)
    await add("all", "--results", kind="json")
    in_two_minutes = format_datetime(to_datetime(server.clock() + 132_000), usegmt=True)
    chat.will_answer("all", 500, 502, Answer(503, (("Retry-After", in_two_minutes),)))
    chat.will_answer("all", Answer(429, (("Retry-After", "90"),)), Answer(429, body=b'{"retry_after": 99.5}'))
    await ann.lose()
    await bob.lose()
    await deliver(server)
    listed = await organiser.does("webhooks", "list")
    assert "The chat had trouble of its own (HTTP 500). It will be tried again. Waiting: 2 messages." in listed
    for tries, wait in enumerate([4, 8, 120, 90, 100], 1):
        await deliver(server, seconds=wait - 1)
        assert len(chat.posts["all"]) == tries
        if wait == 120:
            await server.restart()
        await deliver(server, seconds=1)
        assert len(chat.posts["all"]) > tries
    assert [post.json["data"]["result"]["name"] for post in chat.posts["all"]] == ["Ann"] * 6 + ["Bob"]
    assert len({post.headers["webhook-id"] for post in chat.posts["all"]}) == 2
    assert (await organiser.does("webhooks", "list")).endswith("12:05: Delivered.\n")
    assert "wasn't delivered" in caplog.text
    assert not [record for record in caplog.records if TOKEN in f"{record.getMessage()} {vars(record)}"]


async def test_each_kind_of_failure_has_its_reason_and_holds_up_no_other(server, organiser, chat, add, ann):
    held = asyncio.Event()
    answers = {
        "slow": Answer(after=held),
        "moved": Answer(307, (("Location", chat.address("elsewhere")),)),
        "refusing": Answer(400, body=b"private words"),
        "gone": Answer(410),
        "endless": Answer(429, is_endless=True),
        "greedy": Answer(429, (("Retry-After", "999999999"),)),
        "fine": Answer(204),
    }
    for channel, answer in answers.items():
        await add(channel, "--results")
        chat.will_answer(channel, answer)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{deaf.getsockname()[1]}/{TOKEN}"
        await organiser.does("webhooks", "add", dead, "--kind", "ntfy", "--results")
        await ann.lose()
        await ann.lose("grandfather")
        await chat.received("fine", 2)
        assert len(await chat.received("slow")) == 1
        held.set()
        await deliver(server)
        assert "redirects" not in (listed := await organiser.does("webhooks", "list"))
        assert "No connection could be made to the chat. It will be tried again. Waiting: 2" in listed
        counts = {"slow": 2, "moved": 2, "refusing": 2, "gone": 1, "endless": 1, "greedy": 1, "fine": 2}
        assert {channel: len(posts) for channel, posts in chat.posts.items()} == counts

        await deliver(server, hours=2)
        assert "No connection could be made to the chat. That message was given up." in await organiser.does(
            "webhooks", "list"
        )
        await organiser.does("webhooks", "remove", dead)

    for channel in ("moved", "refusing"):
        chat.will_answer(channel, answers[channel])
    await deliver(server, hours=11)
    listed = await organiser.does("webhooks", "list")
    assert "redirects to another, which is never followed. Add that one instead (HTTP 307). That message was" in listed
    assert "no longer exists (HTTP 410). Messages to it have stopped. A test that gets through" in listed
    assert "private words" not in listed
    assert [len(chat.posts[channel]) for channel in ("gone", "greedy", "elsewhere")] == [
        1,
        2,
        0,
    ]  # no wait is over an hour
    await organiser.does("webhooks", "test", "4")
    await deliver(server, days=1)
    assert chat.texts("gone")[-1].startswith("Results of Saturday")
    assert [text.split()[2] for text in chat.texts("greedy")[1:]] == ["Friday", "Saturday"]


async def test_a_silent_chat_runs_out_of_time_and_a_certificate_is_checked(chat, tmp_path, monkeypatch):
    async def words(address):
        return (await posting.send(Post("ntfy", address, b"hello", {}, may_be_local=True), lambda: 0)).words

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    certificate, key = self_signed(tmp_path)
    async with StandInChat((certificate, key)) as secure:
        assert "doesn't trust the chat's certificate" in await words(secure.address("all"))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setattr(posting, "_trusted", posting._trusted.__wrapped__)
        assert await words(secure.address("all").replace("//", "//ann:word@")) == "Delivered."
        assert secure.posts["all"][0].headers["authorization"] == "Basic YW5uOndvcmQ="
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 0.1)
    chat.will_answer("all", Answer(after=asyncio.Event()))
    assert "gave no answer within" in await words(chat.address("all"))


async def test_the_outbox_is_bounded_and_leaves_room_for_a_digest(server, add):
    await add("all")
    await server.stop()
    with server.database.writing() as connection:
        for kind in (Event.RESULT, Event.TOURNAMENT_STARTED, Event.DIGEST):
            outbox.add(connection, kind, [(1, number) for number in range(500)])
        sizes = connection.execute(select(tables.outbox.c.event, func.count()).group_by(tables.outbox.c.event))
        assert dict(sizes.all()) == {"game.finished": 50, "tournament.started": 50, "day.closed": 50}


async def test_without_a_webhook_a_result_costs_one_query_and_waiting_none(server, ann):
    asked = []
    await deliver(server)
    event.listen(server.app.context.store.database.engine, "before_cursor_execute", lambda *call: asked.append(call[2]))
    await ann.lose()
    await deliver(server, minutes=5)
    assert len([query for query in asked if "webhooks" in query or "outbox" in query]) == 1
