from fairdeal_server.features.games import stored_games
from fairdeal_server.features.races.feature import Races
from fairdeal_server.features.races.rooms import ROOMS
from tests.support.races import begin, own_game, row, win


async def test_a_countdown_without_cards_and_then_one_fresh_deal_for_all(server, ann, bob, room):
    await ann.push("race", lambda race: len(race["players"]) == 2)
    race = await ann.get("race_start", code=room["code"], round=0)
    assert (race["state"], race["starts_at"], race["ends_at"]) == (
        "countdown",
        "2026-12-25T12:00:05Z",
        "2026-12-25T12:10:05Z",
    )
    for kind in ("resume", "move", "watch", "resign"):
        assert await ann.refused(kind, game=row(race, "Ann")["game"], version=0, move="draw") == "locked"
    await bob.push("race", lambda race: race["state"] == "countdown")
    await server.advance(seconds=5)
    await bob.push("race", lambda race: race["state"] == "running")
    mine, theirs = await own_game(ann, race), await own_game(bob, race)
    assert mine["tableau"] == theirs["tableau"] != (await ann.daily("grandfather"))["tableau"]
    assert (mine["ranked"], mine["race"], mine["elapsed_ms"]) == (False, room["code"], 0)
    assert not (await ann.move(mine, "draw"))["can_undo"]
    await bob.push("race", lambda race: row(race, "Ann")["moves"] == 1)


async def test_the_first_to_win_takes_it_and_a_rematch_deals_again(server, ann, bob, room):
    race = await begin(server, ann, room)
    assert await ann.refused("race_start", code=room["code"], round=1) == "forbidden"
    first_deal = (await own_game(ann, race))["tableau"]
    await win(server, bob, race)
    decided = await ann.push("race", lambda race: race["winner"])
    assert (decided["winner"], decided["state"], row(decided, "Bob")["rank"]) == ("Bob", "running", 1)
    rematch = await begin(server, ann, decided)
    assert (rematch["round"], rematch["winner"]) == (2, None)
    assert (await own_game(ann, race))["status"] == "lost"
    assert (await own_game(ann, rematch))["tableau"] != first_deal


async def test_at_the_time_limit_the_order_is_by_cards_home_then_moves(server, ann, bob, room):
    cy = await server.player("Cy")
    await cy.get("race_join", code=room["code"])
    race = await begin(server, ann, room)
    await ann.play(await own_game(ann, race), ["draw"])
    game = await own_game(cy, race)
    while not game["can_auto"]:
        game = await cy.move(game, "draw")
    await cy.play(game, ["auto"])
    await server.advance(minutes=10)
    over = await bob.push("race", lambda race: race["state"] == "finished")
    assert [(player["rank"], player["name"]) for player in over["players"]] == [(1, "Cy"), (2, "Ann"), (3, "Bob")]
    assert over["winner"] == "Cy"


async def test_a_race_survives_the_host_leaving_and_a_restart(server, ann, bob, room):
    race = await begin(server, ann, room)
    await bob.play(await own_game(bob, race), ["draw"])
    await ann.get("race_leave", code=room["code"])
    await server.restart()
    bob = await server.again(bob)
    assert [(found["code"], found["state"]) for found in (await bob.get("races"))["rows"]] == [
        (room["code"], "running")
    ]
    race = await bob.get("race_join", code=room["code"])
    assert (race["host"], row(race, "Ann")["present"], row(race, "Ann")["status"]) == ("Bob", False, "lost")
    assert (await bob.move(await own_game(bob, race), "draw"))["version"] == 2


async def test_a_resent_start_begins_no_second_round(server, ann, room):
    first, second = [await ann.get("race_start", code=room["code"], round=0) for _ in range(2)]
    assert first["players"] == second["players"]
    with server.database.reading() as connection:
        assert stored_games.count_of_player(connection, 1) == 1


async def test_rivals_are_hidden_from_whoever_is_still_racing(server, ann, bob, room):
    race = await begin(server, ann, room)
    anns, bobs = row(race, "Ann")["game"], row(race, "Bob")["game"]
    assert await ann.refused("watch", game=bobs) == await ann.refused("hint", game=anns) == "locked"
    await bob.get("resign", game=bobs)
    assert await ann.refused("replay", game=bobs) == await ann.refused("review", game=bobs) == "locked"
    assert await (await server.visitor()).refused("replay", game=bobs) == "locked"
    assert (await bob.get("replay", game=bobs))["cards"] is None
    assert room["code"] not in str(await (await server.player("Eve")).get("watch", game=anns))
    await bob.get("watch", game=anns)
    await ann.get("resign", game=anns)
    assert len((await ann.get("replay", game=bobs))["cards"]) == 52


async def test_what_a_room_refuses(server, ann, bob, room):
    assert await bob.refused("race_start", code=room["code"], round=0) == "forbidden"
    assert await bob.refused("race_join", code="NOPE") == "not_found"
    assert await bob.refused("race_create", variant="vineyard", minutes=0) == "bad_request"
    alone = await bob.get("race_create", variant="vineyard")
    assert await bob.refused("race_start", code=alone["code"], round=0) == "forbidden"


async def test_a_room_that_is_idle_for_a_day_is_gone(server, ann, room):
    await server.advance(hours=25)
    await server.app.features[Races].empty_idle_rooms()
    assert (await ann.get("races"))["rows"] == []
    assert await ann.refused("race_join", code=room["code"]) == "not_found"


async def test_a_resent_leave_resigns_the_game_that_the_first_try_could_not(server, ann, bob, room):
    race = await begin(server, ann, room)
    with server.database.writing() as connection:
        ROOMS.leave(connection, 1, 2)
    await bob.get("race_leave", code=room["code"])
    assert (await own_game(bob, race))["ending"] == "resigned"
