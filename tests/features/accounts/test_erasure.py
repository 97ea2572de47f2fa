"""A deleted account is gone from sight at once, and erased in slices."""

import pytest
from sqlalchemy import func, select

from fairdeal_server.db import tables
from fairdeal_server.db.database import Conflict
from fairdeal_server.features.accounts import erasure
from fairdeal_server.features.games import new_games
from fairdeal_server.features.games.new_games import numbered_game
from fairdeal_server.features.races.feature import Races


def rows(server, table):
    with server.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


async def test_it_is_gone_at_once_and_its_rows_go_in_slices_across_a_restart(server, ann, bob, organiser, monkeypatch):
    monkeypatch.setattr(erasure, "ENTRIES_A_SLICE", 4)
    monkeypatch.setattr(erasure, "GAMES_A_SLICE", 2)
    await server.app.chores.stop()
    await bob.lose(after=3)
    finished, unfinished = await ann.lose(after=9), await ann.daily("grandfather")
    await ann.get("start", variant="vineyard", deal=1)
    phone = await server.again(ann)
    await ann.get("delete_account", name="Ann")

    assert rows(server, tables.games) == 4
    assert await (await server.visitor()).refused("login", token=ann.token) == "unauthorized"
    assert (await phone.move(unfinished, "draw"))["code"] == "not_found"
    assert await bob.refused("replay", game=finished["game"]) == await bob.refused("profile", name="Ann") == "not_found"
    for table in (await bob.get("board", variant="vineyard"), await bob.get("season", variant="vineyard")):
        assert (table["total"], [(row["rank"], row["name"]) for row in table["rows"]]) == (1, [(1, "Bob")])
    assert (await bob.get("board", variant="grandfather"))["playing"] == 0
    assert len((await organiser.does("players", "list")).splitlines()) == 2
    assert await organiser.does("check") == "Nothing differs.\n"

    entries = rows(server, tables.moves)
    await server.app.context.store.write(erasure.erase_slice, server.app.context.hooks, 1)
    assert rows(server, tables.moves) == entries - 4
    await server.restart()
    assert [rows(server, table) for table in (tables.players, tables.games, tables.moves)] == [1, 1, 4]


async def test_a_start_that_was_under_way_makes_no_game(server, ann):
    await server.app.chores.stop()
    await ann.get("delete_account", name="Ann")
    with pytest.raises(Conflict):
        await server.app.context.store.write(new_games.add, numbered_game(1, "Ann", "vineyard", 1, server.clock()))


async def test_empty_rooms_go_unless_a_game_names_them(server, ann, bob):
    for _ in range(3):
        await ann.get("race_create", variant="vineyard")
    played = (await ann.get("race_create", variant="grandfather"))["code"]
    await bob.get("race_join", code=played)
    await ann.get("race_start", code=played, round=0)
    await bob.get("race_leave", code=played)
    await bob.get("race_create", variant="vineyard")
    await ann.get("delete_account", name="Ann")
    await server.app.catch_up()
    await server.app.features[Races].empty_idle_rooms()
    assert rows(server, tables.rooms) == 2
    assert (await bob.get("games"))["rows"][0]["race"] == played
    await bob.get("delete_account", name="Bob")
    await server.app.catch_up()
    await server.app.features[Races].empty_idle_rooms()
    assert rows(server, tables.rooms) == rows(server, tables.races) == 0
