"""On PostgreSQL, writes that decide something take turns, and moves wait for none of them."""

import asyncio
from contextlib import closing

import pytest

from fairdeal_server.db.database import Database
from tests.support.postgres import locks_waited_for
from tests.support.waiting import until


@pytest.fixture
def database(postgres):
    return postgres.new_migrated_database()


@pytest.fixture
def halted(server):
    """Another node, which a test stops in the middle of a write. Its name keeps it from being cut off."""
    with closing(Database(server.database.url, "halted")) as database:
        yield database


async def test_a_write_that_hangs_holds_up_a_start_and_no_move(server, halted, ann, bob):
    game = await bob.daily()
    with halted.writing():
        start = asyncio.create_task(ann.daily())
        await until(lambda: locks_waited_for(server.database))
        assert (await bob.play(game, server.line("vineyard")[:3]))["version"] == 3
        assert not start.done()
    assert (await start)["ranked"]


async def test_results_on_two_nodes_at_once_all_count(server, start_server, organiser):
    nodes = [server, await start_server(clock=server.clock)]
    names = [f"Player {number}" for number in range(12)]
    firsts = [await nodes[number % 2].player(name) for number, name in enumerate(names)]
    seconds = [await nodes[1 - number % 2].again(player) for number, player in enumerate(firsts)]

    async def lose(player, variant):
        game = await player.play(await player.daily(variant), server.line(variant)[:9])
        await player.get("resign", game=game["game"])

    # Each player's two results change the same overall rows, from different nodes.
    await asyncio.gather(*(lose(one, "vineyard") for one in firsts), *(lose(one, "grandfather") for one in seconds))
    overall = await firsts[0].get("season", variant="overall", period="week")
    assert {(row["name"], row["played"]) for row in overall["rows"]} == {(name, 2) for name in names}
    assert await organiser.does("check") == "Nothing differs.\n"
