"""The database comes back without its newest commits, as after a failover, while the nodes remember them."""

import pytest

from fairdeal_server.db import changes
from tests.support.damage import alter, entries_of, lose_rows, on_another_node


@pytest.fixture(autouse=True)
async def hears_of_nothing_by_itself(server):
    await server.app.chores.stop()


async def test_a_move_needs_the_one_before_it(server, ann):
    line = server.line("vineyard")
    game = await ann.play(await ann.daily(), line[:3])
    alter(server, "DELETE FROM moves WHERE version = 2")
    assert (await ann.move(game, line[3]))["code"] == "stale"
    game = await ann.get("resume", game=game["game"])
    assert game["version"] == 2
    assert (await ann.play(game, line[2:]))["status"] == "won"
    assert entries_of(server, game["game"]) == list(enumerate(line))


async def test_a_resignation_follows_the_last_move_that_is_stored(server, ann):
    line = server.line("vineyard")
    game = await ann.play(await ann.daily(), line[:3])
    alter(server, "DELETE FROM moves WHERE version > 0")
    assert (await ann.get("resign", game=game["game"]))["moves"] == 1
    assert entries_of(server, game["game"]) == [(0, line[0]), (1, "resigned")]


async def test_a_move_is_judged_by_what_another_node_played_instead(server, ann):
    start = await ann.get("start", variant="grandfather", deal=1)
    game = await ann.play(start, ["draw", "draw", "undo", "draw"])
    alter(server, "DELETE FROM moves WHERE version > 0")
    with on_another_node(server):
        await ann.play(start | {"version": 1}, ["draw", "draw", "draw"])
    assert (await ann.move(game, "draw"))["stock"] == start["stock"] - 5


async def test_a_lost_game_whose_id_goes_to_another_player_takes_no_move(server, ann, bob):
    game = await ann.get("start", variant="grandfather", deal=1)
    lose_rows(server, "games", game["game"])
    with on_another_node(server):
        bobs = await bob.get("start", variant="grandfather", deal=1)
    assert bobs["game"] == game["game"]
    assert (await ann.move(game, "draw"))["code"] == "not_found"
    assert entries_of(server, game["game"]) == []


async def test_the_new_owner_of_an_id_plays_their_own_game(server, ann, bob):
    game = await ann.get("start", variant="grandfather", deal=1)
    lose_rows(server, "games", game["game"])
    with on_another_node(server):
        bobs = await bob.get("start", variant="vineyard", deal=1)
    assert (await bob.move(bobs, bobs["legal"][0]))["variant"] == "vineyard"


async def test_a_lost_account_is_not_taken_for_the_one_that_gets_its_id(server, ann):
    await server.app.catch_up()
    lose_rows(server, "players", 1)
    await server.player("Bob")
    await server.app.catch_up()
    assert await ann.refused("games") == "unauthorized"


@pytest.mark.parametrize("written_since", [0, 1, 9])
async def test_the_listener_hears_on_when_its_place_is_lost(server, ann, written_since):
    def announce(times):
        for _ in range(times):
            with server.database.writing() as connection:
                changes.announce(connection, "nothing")

    with server.database.reading() as connection:
        first_lost = changes.newest(connection) + 1
    announce(3)
    await server.app.catch_up()
    lose_rows(server, "events", first_lost)
    with server.database.writing() as connection:
        connection.exec_driver_sql("UPDATE players SET banned = true")
        changes.announce(connection, changes.player_subject(1))
    announce(written_since)
    await server.app.catch_up()
    assert await ann.refused("games") == "unauthorized"
