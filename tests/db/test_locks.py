"""On PostgreSQL, starts and results wait only for writes about the same player, room or tournament."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import insert

from fairdeal_server.db import changes, locks, tables
from fairdeal_server.db.database import Database
from fairdeal_server.features.accounts import players
from fairdeal_server.features.games import entries, stored_games
from fairdeal_server.play.record import Result
from fairdeal_server.play.seals import next_seal, packed, seal_of_deal
from tests.client.waiting import until
from tests.support.postgres import locks_waited_for


@pytest.fixture
def database(postgres):
    return postgres.new_migrated_database()


@pytest.fixture
def halted(server):
    """Another node, which a test stops in the middle of a write. Its name keeps it from being cut off."""
    with closing(Database(server.database.url, "halted")) as database:
        yield database


def resign(connection, server, game_id):
    info = stored_games.infos(connection, [game_id])[game_id]
    lost, seal = Result("lost", 0, 0, 0), seal_of_deal(info)
    entry = entries.Entry(info, 0, "resigned", 0, next_seal(seal, "resigned"), packed(lost), seal)
    entries.finishing(server.app.context.hooks).run(connection, [entries.LastEntry(entry, lost)])


async def test_a_result_that_hangs_holds_up_only_its_own_player(server, halted, ann, bob, organiser):
    game = await ann.daily()
    with server.database.reading() as connection:
        anns = locks.of_player(players.by_name(connection, "ann").id)
    with halted.writing([anns]) as connection:
        resign(connection, server, game["game"])
        # The same board, and the same bucket of every table.
        await asyncio.wait_for(bob.get("resign", game=(await bob.daily())["game"]), 8)
        assert (await bob.get("board", variant="vineyard"))["total"] == 1
        again = asyncio.create_task(ann.daily())
        await until(lambda: locks_waited_for(server.database))
    assert not (await again)["ranked"]
    board = await bob.get("board", variant="vineyard")
    assert (board["total"], [row["rank"] for row in board["rows"]]) == (2, [1, 1])
    assert (await bob.get("season", variant="overall", period="all"))["total"] == 2
    await bob.get("delete_account", name="Bob")
    assert (await ann.get("board", variant="vineyard"))["total"] == 1
    assert await organiser.does("check") == "Nothing differs.\n"


@pytest.mark.parametrize(
    "held", [locks.ALONE, [str(name) for name in range(locks.MOST_NAMES + 1)]], ids=["all", "many"]
)
async def test_a_write_that_runs_alone_is_waited_for(server, halted, ann, held):
    with halted.writing(held):
        start = asyncio.create_task(ann.daily())
        await until(lambda: locks_waited_for(server.database))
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


async def test_an_announcement_is_heard_though_a_later_one_overtook_it(server, halted):
    await server.app.stop_chores()
    await server.app.context.store.drain()

    def look(seen):
        with server.database.reading() as connection:
            return changes.since(connection, seen)

    seen = look(changes.Bookmark())[0]
    with halted.writing(["one"]) as slow:
        slow.execute(insert(tables.events), {"subject": "slow", "stamp": 1})
        with server.database.writing(["another"]) as quick:
            changes.announce(quick, "quick")
        seen, subjects, missed = look(seen)
        assert (subjects, missed) == ({"quick"}, False)
    seen, subjects, missed = look(seen)
    assert (subjects, missed, seen.gaps) == ({"slow"}, False, ())
