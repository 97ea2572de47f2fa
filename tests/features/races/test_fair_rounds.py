"""Neither sitting still nor a neighbour's wrong codes decides a race."""

from fairdeal_server.settings import Limits
from tests.support.races import begin, gather, own_game, places, resign


async def test_a_round_without_a_card_home_has_no_winner(server, ann):
    room = await ann.get("race_create", variant="grandfather", minutes=1)
    await gather(server, room, "Bob")
    race = await begin(server, ann, room)
    await ann.move(await own_game(ann, race), "draw")
    await resign(ann, race)
    await server.advance(minutes=1)
    ended = await ann.get("race", code=room["code"])
    assert (ended["state"], ended["winner"]) == ("finished", None)
    assert places(ended) == [(1, "Ann", 1), (2, "Bob", 0)]
    assert [row["wins"] for row in (await ann.get("race_scores", code=room["code"]))["rows"]] == [0, 0]


async def test_a_neighbours_wrong_codes_keep_no_member_from_their_room(start_server):
    server = await start_server(rate_limits=True, limits=Limits(wrong_guesses_per_address=3))
    ann, stranger = await server.player("Ann"), await server.player("Stranger")
    room = await ann.get("race_create", variant="grandfather")
    code = room["code"]
    bob, _ = await gather(server, room, "Bob", "Cy")
    assert await stranger.refused("race_join", code="A") == "not_found"
    assert await stranger.refused("race_start", code="B", round=0) == "not_found"
    assert await stranger.refused("race_remove", code="C", name="Bob") == "not_found"
    assert await stranger.refused("race_join", code=code) == "rate_limited"

    await bob.get("race_join", code=code)
    await ann.get("race_remove", code=code, name="Cy")
    assert (await ann.get("race_start", code=code, round=0))["state"] == "countdown"
