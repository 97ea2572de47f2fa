import asyncio

import pytest

from tests.support.lines import winning_line

TABLE = ("tableau", "foundations", "stock", "waste", "moves")


def table(cards):
    return {name: cards[name] for name in TABLE}


async def race(server, *racers):
    room = await racers[0].get("race_create", variant="grandfather")
    for racer in racers[1:]:
        await racer.get("race_join", code=room["code"])
    started = await racers[0].get("race_start", code=room["code"], round=0)
    await server.advance(seconds=5)
    return room["code"], {row["name"]: row["game"] for row in started["players"]}


async def test_a_retry_begins_with_the_log_before_its_position_and_counts_nowhere(server, ann):
    source = await ann.win(wasted=1)
    replay, board = await ann.get("replay", game=source["game"]), await ann.get("board", variant="vineyard")
    for index in (0, 1, 2, 30):
        game = await ann.get("retry", game=source["game"], index=index)
        assert table(game) == table(replay["layouts"][index])
        assert (game["version"], game["ranked"], game["closes_at"], game["elapsed_ms"]) == (index, False, None, 0)
        assert (game["deal"], game["par"]) == (source["deal"], source["par"])
    await server.restart()
    ann = await server.again(ann)
    assert (await ann.play(game, replay["log"][30:]))["status"] == "won"
    assert (await ann.get("replay", game=game["game"]))["log"] == replay["log"]
    assert (await ann.get("board", variant="vineyard"))["rows"] == board["rows"]


@pytest.mark.parametrize("ranked_undo", [True, False])
async def test_a_retry_undoes_freely_and_goes_on_counting(start_server, ranked_undo):
    ann = await (await start_server(undo=ranked_undo)).player("Ann")
    dealt = await ann.daily("grandfather")
    source = await ann.play(dealt, ["draw", "draw"])
    assert not source["can_undo"]
    await ann.get("resign", game=source["game"])
    game = await ann.play(await ann.get("retry", game=source["game"], index=2), ["undo", "undo"])
    assert table(game) == table(dealt) | {"moves": 4}


async def test_only_a_position_of_a_finished_game_that_leaves_a_move_can_be_retried(ann, bob):
    won, playing = await ann.win(), await ann.daily("grandfather")
    assert await ann.refused("retry", game=playing["game"], index=0) == "locked"
    assert await ann.refused("retry", game=999, index=0) == "not_found"
    for index in (won["version"], won["version"] + 1, 2**53, -1):
        assert await ann.refused("retry", game=won["game"], index=index) == "bad_request"
    practice = await bob.get("resign", game=(await bob.get("start", variant="vineyard", deal=3))["game"])
    assert await ann.refused("retry", game=practice["game"], index=0) == "not_found"


async def test_a_resent_retry_makes_one_game(server, ann):
    source = await ann.lose(after=5)
    twice = [each.get("retry", game=source["game"], index=5, key="k" * 20) for each in (ann, await server.again(ann))]
    first, second = await asyncio.gather(*twice)
    assert (first["game"], first["version"]) == (second["game"], 5)
    assert (await ann.get("games"))["total"] == 2


async def test_a_retry_of_a_game_with_hints_is_assisted(ann):
    game = await ann.play(await ann.get("start", variant="vineyard", deal=3), winning_line("vineyard", 3)[:60])
    await ann.get("hint", game=game["game"])
    await ann.get("resign", game=game["game"])
    assert (await ann.get("retry", game=game["game"], index=60))["assisted"]


async def test_a_retry_of_an_open_daily_is_for_those_who_have_finished_and_keeps_its_secrets(server, ann, bob):
    source, cat = await ann.lose("grandfather", after=8), await server.player("Cat")
    at = {"game": source["game"], "index": 8}
    own = await bob.daily("grandfather")
    assert await bob.refused("retry", **at) == await cat.refused("retry", **at) == "locked"
    await bob.get("resign", game=own["game"])
    game, ended = await bob.get("retry", **at), await bob.get("retry", **at)
    await bob.get("resign", game=ended["game"])
    assert (game["name"], await bob.refused("hint", game=game["game"])) == ("Bob", "locked")
    assert await bob.refused("puzzle", game=ended["game"], index=0, move="draw") == "locked"
    assert (await bob.get("replay", game=ended["game"]))["cards"] is None
    assert (await bob.get("review", game=ended["game"]))["withheld"]
    await server.advance(hours=13)
    assert (await bob.get("hint", game=game["game"]))["move"]
    assert (await cat.get("retry", **at))["version"] == 8


async def test_a_retry_of_a_race_is_no_racers_game_and_an_onlooker_waits_for_the_end(server, ann, bob):
    cat = await server.player("Cat")
    code, games = await race(server, ann, bob)
    await ann.get("resign", game=games["Ann"])
    at = {"game": games["Ann"], "index": 0}
    await cat.get("replay", game=games["Ann"])
    assert await cat.refused("retry", **at) == await bob.refused("retry", **at) == "locked"
    game = await ann.get("retry", **at)
    assert (game["race"], game["closes_at"], await ann.refused("hint", game=game["game"])) == (None, None, "locked")
    await bob.get("resign", game=games["Bob"])

    theirs = await cat.get("retry", **at)
    room = await ann.get("race_join", code=code)
    assert (room["state"], {row["name"]: row["game"] for row in room["players"]}) == ("finished", games)
    await cat.get("hint", game=theirs["game"])
    await cat.get("resume", game=theirs["game"])
    await cat.get("games")
    await cat.get("export")
    assert code not in "".join(cat.heard)
