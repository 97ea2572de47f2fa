"""Coming, going, being away, and following a room from outside."""

import re

import pytest

from fairdeal_client import Client, Refused
from fairdeal_server.features.races import rooms
from tests.support.races import begin, gather, hang_up, places, resign, row, send_home


async def test_an_absent_host_shows_is_not_dealt_in_and_hosts_again_when_back(server, ann, bob, room):
    code = room["code"]
    await hang_up(server, ann)
    await server.advance(seconds=45)  # a phone's short sleep
    assert await bob.refused("race_start", code=code, round=0) == "forbidden"
    assert not row(await bob.get("race", code=code), "Ann")["away"]
    await server.advance(seconds=15)
    assert row(await bob.push("race", lambda race: race["host"] == "Bob"), "Ann")["away"]
    assert "away" in (await bob.ask("race_start", code=code, round=0))["message"]
    await gather(server, room, "Cy")
    race = await begin(server, bob, room)
    assert {racer["name"]: bool(racer["game"]) for racer in race["players"]} == {"Bob": True, "Cy": True, "Ann": False}
    await server.again(ann)
    await server.advance(seconds=1)
    assert not row(await bob.push("race", lambda race: race["host"] == "Ann"), "Ann")["away"]


async def test_the_host_removes_players_but_cannot_win_by_it(server, ann, bob, room):
    code, (cy,) = room["code"], await gather(server, room, "Cy")
    assert await bob.refused("race_remove", code=code, name="Cy") == "forbidden"
    assert await (await server.player("Eve")).refused("race_remove", code=code, name="Cy") == "not_found"
    assert await ann.refused("race_remove", code=code, name="Ann") == "forbidden"
    assert await ann.refused("race_remove", code=code, name="Nobody") == "bad_request"
    race = await begin(server, ann, room)
    await send_home(cy, race)
    assert await ann.refused("race_remove", code=code, name="Cy") == "forbidden"
    await hang_up(server, cy)
    await server.advance(minutes=1)
    await resign(bob, race)
    await resign(ann, race)
    for name in ("cy", "Bob", "Bob"):  # the last is a resend
        over = await ann.get("race_remove", code=code, name=name)
    assert (over["state"], over["winner"], places(over)[0]) == ("finished", "Cy", (1, "Cy", 3))
    assert await bob.refused("race_join", code=code, again=True) == "forbidden"
    assert (await bob.get("races"))["rows"] == []


async def test_finished_rooms_do_not_count_against_the_five(start_server, monkeypatch):
    server = await start_server(rate_limits=True)
    ann = await server.player("Ann")
    room = await ann.get("race_create", variant="grandfather")
    (bob,) = await gather(server, room, "Bob")
    for _ in range(4):
        await ann.get("race_create", variant="vineyard")
    race = await begin(server, ann, room)
    assert await ann.refused("race_create", variant="vineyard") == "rate_limited"
    for player in (ann, bob):
        await resign(player, race)
    await ann.get("race_create", variant="vineyard")
    assert len((await ann.get("races"))["rows"]) == 6
    assert await ann.refused("race_create", variant="vineyard") == "rate_limited"
    monkeypatch.setattr(rooms, "FINISHED_ROOMS_KEPT", 0)
    newest = await bob.get("race_create", variant="vineyard")
    assert [each["code"] for each in (await bob.get("races"))["rows"]] == [newest["code"]]


async def test_a_visitor_follows_the_table_and_no_card_unless_the_server_is_private(server, ann, bob, room):
    code, visitor = room["code"], await server.visitor()
    await visitor.get("follow", key=1, request={"type": "race", "code": f"http://x/#/follow/{code.lower()}"})
    race = await begin(server, ann, room)
    await send_home(bob, race)
    seen = await visitor.push("update", lambda push: push["reply"]["players"][0]["home"])
    assert [racer["name"] for racer in seen["reply"]["players"]] == ["Bob", "Ann"]
    assert await visitor.refused("watch", game=row(race, "Bob")["game"]) == "unauthorized"
    assert not re.search(r'"[2-9ATJQK][CDHS]"', "".join(visitor.heard))
    assert await visitor.refused("race", code="NOPE") == "not_found"
    await server.restart(public_boards=False)
    visitor = await server.visitor()
    assert await visitor.refused("race", code=code) == await visitor.refused("race_scores", code=code) == "unauthorized"
    assert len((await (await server.player("Eve")).get("race", code=code))["players"]) == 2


async def test_the_library_does_not_rejoin_a_room_that_was_left_on_another_device(server, bob, room):
    async with Client(server.url) as laptop:
        await laptop.login(token=bob.token)
        async with laptop.race_join(room["code"]) as feed:
            await bob.get("race_leave", code=room["code"])
            await server.restart()
            with pytest.raises(Refused, match="no longer in that room"):
                [race async for race in feed]
        assert not (await laptop.races()).rows
