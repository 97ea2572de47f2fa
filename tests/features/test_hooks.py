"""Hooks run inside the commit that causes them, and tell contests apart."""

from sqlalchemy import select

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import tables


async def test_a_subscriber_gets_its_own_contests_games_inside_their_commit(server, ann):
    seen = []

    def note(connection, finished):
        for info, result, _ in finished:
            stored = connection.scalar(select(tables.games.c.status).where(tables.games.c.id == info.id))
            seen.append((info.contest, info.deal_from, result.status, stored))

    server.app.context.hooks.games_finished["practice"].subscribe(note)
    await ann.lose()
    assert seen == []
    await ann.win()
    await ann.get("resign", game=(await ann.get("start", variant="vineyard", deal=3))["game"])
    assert seen == [("practice", "daily", "won", "won"), ("practice", "practice", "lost", "lost")]


async def test_a_subscriber_that_raises_undoes_the_whole_write(server, ann):
    def refuse(connection, player):
        raise Refusal(ErrorCode.FORBIDDEN, "Not now")

    await ann.lose()
    server.app.context.hooks.player_erased.subscribe(refuse)
    assert await ann.refused("delete_account", name="Ann") == "forbidden"
    assert (await ann.get("board", variant="vineyard"))["me"]["name"] == "Ann"


async def test_each_day_is_reported_once_as_it_closes(server):
    closed = []
    server.app.context.hooks.day_closed.subscribe(lambda connection, date: closed.append(date))
    await server.advance(hours=12)
    assert closed == []
    for _ in range(2):
        await server.advance(hours=1)
    assert closed == ["2026-12-25"]
