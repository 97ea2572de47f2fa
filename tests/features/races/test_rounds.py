"""Who takes a round, and the tables and the score that a room keeps."""

from fairdeal_server.features.races import starting
from fairdeal_server.features.races.places import GONE
from tests.support.races import begin, gather, own_game, places, resign, row, send_home, win


async def test_who_left_in_the_countdown_is_last_even_after_coming_back(server, ann, bob, room):
    code = room["code"]
    race = await ann.get("race_start", code=code, round=0)
    await ann.get("race_leave", code=code)
    await ann.get("race_join", code=code)
    await server.advance(seconds=5)
    await send_home(bob, race)
    await server.advance(minutes=10)
    over = await bob.push("race", lambda race: race["state"] == "finished")
    assert (over["winner"], over["decided_by"], row(over, "Ann")["stopped"]) == ("Bob", "time_limit", "left")
    assert places(over) == [(1, "Bob", 2), (2, "Ann", 0)]


async def test_a_lost_game_that_led_reads_as_the_rounds_winner_everywhere(server, ann, bob, room):
    race = await begin(server, ann, room)
    game = (await send_home(bob, race))["game"]
    await resign(bob, race)
    assert not (await bob.get("follow", key=1, request={"type": "games"}))["reply"]["rows"][0]["won_by_lead"]
    await resign(ann, race)
    await bob.push("update", lambda push: push["reply"]["rows"][0]["won_by_lead"])
    for kind in ("resume", "replay", "watch"):
        seen = await bob.get(kind, game=game)
        assert (seen["status"], seen["won_by_lead"]) == ("lost", True)
    assert "Won the race, leading with" in (await bob.get("share", game=game))["text"]
    assert not (await own_game(ann, race))["won_by_lead"]
    assert not (await bob.get("retry", game=game, index=0))["won_by_lead"]


async def test_watching_a_round_gives_nothing_to_one_who_joins_for_the_next(server, ann, bob, room):
    first = await begin(server, ann, room)
    (cy,) = await gather(server, room, "Cy")
    watched = await cy.get("watch", game=row(first, "Ann")["game"])
    assert row(await cy.get("race", code=room["code"]), "Cy")["game"] is None
    for player in (ann, bob):
        await resign(player, first)
    second = await begin(server, ann, first)
    assert (await own_game(cy, second))["tableau"] != watched["tableau"]
    assert await cy.refused("watch", game=row(second, "Ann")["game"]) == "locked"


async def test_each_table_is_kept_with_a_running_score_up_to_the_last_round(server, ann, bob, room, monkeypatch):
    code, (cy,) = room["code"], await gather(server, room, "Cy")
    await cy.get("follow", key=1, request={"type": "race_scores", "code": code})
    first = await begin(server, ann, room)
    home = sum((await send_home(cy, first))["foundations"].values())
    await bob.play(await own_game(bob, first), ["draw"])
    for player in (cy, ann, bob):
        await resign(player, first)
    await cy.get("race_leave", code=code)  # after the end, which changes nothing
    second = await begin(server, ann, first)
    for player in (ann, bob):
        await resign(player, second)

    kept = await ann.get("race", code=code, round=1)
    assert (kept["winner"], kept["decided_by"], row(kept, "Cy")["home"]) == ("Cy", "all_out", home)
    assert places(kept) == [(1, "Cy", 3), (2, "Bob", 1), (3, "Ann", 0)]
    await cy.get("rename", name="Cyd")
    scores = (await cy.push("update", lambda push: push["reply"]["rounds"][1:] and "Cyd" in str(push)))["reply"]
    assert [(each["round"], each["winner"]) for each in scores["rounds"]] == [(1, "Cyd"), (2, None)]
    assert [tuple(each.values()) for each in scores["rows"]] == [
        (1, "Cyd", False, 3, 1, 1),
        (2, "Bob", False, 1, 0, 2),
        (3, "Ann", False, 0, 0, 2),
    ]
    assert [await ann.refused("race", code=code, round=number) for number in (0, 3, 2**53)] == ["not_found"] * 3
    monkeypatch.setattr(starting, "MOST_ROUNDS", 2)
    assert await ann.refused("race_start", code=code, round=2) == "full"


async def test_a_deleted_winner_leaves_the_round_decided_and_a_rematch_tells_who_played_on(server, ann, bob, room):
    code, (cy,) = room["code"], await gather(server, room, "Cy")
    race = await begin(server, ann, room)
    await win(server, cy, race)
    await cy.get("delete_account", name="Cy")
    await resign(ann, race)
    decided = await ann.get("race", code=code)
    assert (decided["state"], decided["winner"], decided["players"][0]["rank"]) == ("running", GONE, 2)

    await bob.get("follow", key=1, request={"type": "races"})
    assert (await ann.get("race_start", code=code, round=1))["interrupted"] == ["Bob"]
    (told,) = (await bob.push("update", lambda push: push["reply"]["rows"][0]["round"] == 2))["reply"]["rows"]
    assert (told["racing"], told["interrupted"]) == (True, True)
    assert not (await ann.get("races"))["rows"][0]["interrupted"]
    kept = await bob.get("race", code=code, round=1)
    assert (kept["winner"], [racer["stopped"] for racer in kept["players"]]) == (GONE, [None, "cut_short"])


async def test_a_round_ends_when_its_last_racer_is_deleted_and_stays_won_when_its_leader_is(server, ann, bob, room):
    code, (cy,) = room["code"], await gather(server, room, "Cy")
    race = await begin(server, ann, room)
    await send_home(bob, race)
    for player in (ann, bob):
        await resign(player, race)
    await cy.get("delete_account", name="Cy")
    assert (await ann.get("race_scores", code=code))["rounds"][0]["winner"] == "Bob"
    await bob.get("delete_account", name="Bob")
    await server.advance(seconds=1)
    over = await ann.get("race", code=code)
    assert (over["winner"], places(over)) == (GONE, [(2, "Ann", 0)])
    assert (await ann.get("race_scores", code=code))["rounds"][0]["winner"] == GONE


async def test_followers_of_a_game_learn_when_its_deal_opens(server, ann, bob, room):
    race = await begin(server, ann, room)
    await resign(bob, race)
    visitor = await server.visitor()
    for follower in (ann, bob, visitor):
        facts = {"type": "game_facts", "game": row(race, "Bob")["game"]}
        assert (await follower.get("follow", key=1, request=facts))["reply"].get("secret") is not False
    await resign(ann, race)
    for follower in (ann, bob, visitor):
        await follower.push("update", lambda push: push["reply"].get("secret") is False)
