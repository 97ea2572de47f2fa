"""Two nodes on one PostgreSQL act as one server."""

import asyncio
import sys
from contextlib import closing, suppress
from subprocess import PIPE

import psutil
import pytest

from fairdeal_server.db import notifications, schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.features.accounts import players
from tests.support.http import fetch
from tests.support.postgres import listeners
from tests.support.tables import follow, update
from tests.support.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
async def other(start_server, server):
    return await start_server(clock=server.clock)


MIGRATE = """
import sys
from fairdeal_server.db import database
from fairdeal_server.db import schema
print(flush=True)
schema.migrate(database.Database(database.database_url(input(), None)))
"""


async def test_nodes_may_migrate_together(database, tmp_path):
    nodes = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", MIGRATE, stdin=PIPE, stdout=PIPE) for _ in "abc"
    ]
    for node in nodes:
        await node.stdout.readline()
    await asyncio.gather(*(node.communicate(database.encode()) for node in nodes))
    assert [node.returncode for node in nodes] == [0, 0, 0]
    with closing(Database(database_url(database, tmp_path))) as migrated, migrated.reading() as connection:
        assert schema.revision(connection) == schema.head()


async def test_nodes_deal_the_same_daily(start_server, database, tmp_path):
    schema.migrate(Database(database_url(database, tmp_path)))
    nodes = await asyncio.gather(*(start_server(planted=False, variants=("grandfather-strict",)) for _ in range(2)))
    assert nodes[0].daily("grandfather-strict") == nodes[1].daily("grandfather-strict")


async def test_one_ranked_attempt_across_nodes(server, other, ann):
    sockets = [await node.again(ann) for node in (server, other) * 6]
    assert len({game["game"] for game in await asyncio.gather(*(socket.daily() for socket in sockets))}) == 1


async def test_a_game_hops_between_nodes_and_is_never_served_stale(server, other, ann):
    sockets, line = [ann, await other.again(ann)], server.line("vineyard")
    start = game = await ann.daily()
    for index, move in enumerate(line[:6]):
        game = await sockets[index % 2].play(game, [move])
    assert (await ann.get("resume", game=game["game"]))["version"] == 6
    ahead = await sockets[1].play(game, line[6:8])
    assert (await ann.move(game, "undo"))["code"] == "stale"
    assert (await ann.move(start, line[0]))["version"] == 8
    await sockets[1].get("resign", game=game["game"])
    assert (await ann.move(ahead, line[8]))["code"] == "game_over"


@pytest.mark.parametrize("notified", [True, False])
async def test_boards_watching_and_races_cross_nodes(server, other, ann, notified, monkeypatch):
    if not notified:  # as when notifications get lost, which leaves only the polling
        monkeypatch.setattr(notifications, "CHANNEL", "elsewhere")
    bob = await other.player("Bob")
    await bob.lose()
    await bob.get("subscribe", variant="vineyard")
    game = await ann.daily()
    await bob.get("watch", game=game["game"])
    await ann.play(game, server.line("vineyard")[:2])
    await bob.push("game", lambda seen: seen["version"] == 2)
    await ann.get("resign", game=game["game"])
    await bob.push("board", lambda board: board["total"] == 2)

    code = (await bob.get("race_create", variant="grandfather"))["code"]
    await ann.get("race_join", code=code)
    await bob.push("race", lambda race: len(race["players"]) == 2)
    race = await bob.get("race_start", code=code, round=0)
    server.clock.advance(seconds=5)
    await ann.push("race", lambda race: race["state"] == "running")
    await ann.play({"game": race["players"][1]["game"], "version": 0}, ["draw"])
    await bob.push("race", lambda race: race["players"][0]["moves"] == 1)


async def test_your_practice_shows_on_this_node_and_on_the_other(server, other, ann):
    onlookers = [await node.again(ann) for node in (server, other)]
    for onlooker in onlookers:
        await follow(onlooker, "games")
    game = await ann.get("start", variant="vineyard", deal=3)
    for onlooker in onlookers:
        await update(onlooker, lambda games: games["total"] == 1)
    await ann.get("resign", game=game["game"])
    for onlooker in onlookers:
        await update(onlooker, lambda games: games["rows"][0]["status"] == "lost")


async def test_a_node_that_missed_hints_catches_up_when_it_listens_again(server, other, ann, postgres, monkeypatch):
    onlooker = await other.again(ann)
    await until(lambda: len(listeners(server)) == 2)
    await follow(onlooker, "games")
    monkeypatch.setattr(notifications, "CHANNEL", "elsewhere")
    await ann.get("start", variant="vineyard", deal=3)
    for process in listeners(server):
        postgres.execute(f"SELECT pg_terminate_backend({process})")
    await update(onlooker, lambda games: games["total"] == 1)


async def test_a_ban_reaches_every_node(server, other, ann):
    sockets = [ann, await other.again(ann)]
    with server.database.writing() as connection:
        players.change(connection, 1, banned=True)
    for socket in sockets:
        assert "banned" in (await socket.push("signed_out"))["message"]
        assert await socket.refused("login", token=ann.token) == "unauthorized"


async def test_both_nodes_closing_a_day_give_each_game_one_result(server, other):
    for number in range(30):
        await (await server.player(f"p{number}")).daily()
    await asyncio.gather(server.advance(days=1), other.advance())
    board = await (await other.visitor()).get("board", variant="vineyard", date="2026-12-25")
    assert (board["total"], len(board["rows"]), board["closed"]) == (30, 30, True)


async def test_play_resumes_by_itself_after_the_database_was_away(server, ann, postgres, database):
    game, name = await ann.daily("grandfather"), database.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    assert (await ann.move(game, "draw"))["code"] == await ann.refused("board", variant="vineyard") == "unavailable"
    assert (await fetch(server, "/healthz")).status == 503
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (await ann.move(game, "draw"))["version"] == 1
    assert (await fetch(server, "/healthz")).status == 200


async def test_a_frozen_database_is_unavailable_too(server, ann, postgres):
    game = await ann.daily("grandfather")
    await server.app.stop_chores()
    postmaster = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
    frozen = [postmaster, *postmaster.children()]
    server.app.context.store.outage.patience_seconds = 0.2
    try:
        for process in frozen:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        assert (await ann.move(game, "draw"))["code"] == "unavailable"
    finally:
        for process in frozen:
            with suppress(psutil.NoSuchProcess):
                process.resume()
    server.app.context.store.outage.patience_seconds = 60
    replies = [await ann.move(game, "draw") for _ in range(3)]  # the first may meet a connection that was cut
    assert replies[-1]["version"] == 1
