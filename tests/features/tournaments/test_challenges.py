from tests.support.tables import update
from tests.support.tournaments import get_ready, lose_deal, win_deal

THREE = ["vineyard", "grandfather", "vineyard"]


async def challenge(server, challenger, name, deals=("vineyard",)):
    code = (await challenger.get("challenge", name=name, deals=deals))["code"]
    await get_ready(server)
    return code


async def accept(server, player, code):
    await player.get("tournament_join", code=code)
    await server.advance()


async def test_a_challenge_is_seen_at_once_and_ends_when_both_have_finished(server, ann, bob):
    await bob.get("follow", key=1, request={"type": "tournaments"})
    code = await challenge(server, ann, "bob", THREE)
    (row,) = (await update(bob, lambda listed: listed["rows"]))["rows"]
    assert (row["challenge"], row["maker"], row["joined"], row["deals"]) == (True, "Ann", False, 3)
    assert await ann.refused("tournament_play", code=code, index=0) == "locked"
    assert await (await server.player("Cy")).refused("tournament_join", code=code) == "forbidden"
    await server.advance(days=1)
    await accept(server, bob, code)
    assert (await ann.get("tournament", code=code))["ends_at"] == "2027-01-02T12:00:00Z"
    await win_deal(bob, code, 0)
    for player, index in ((bob, 1), (bob, 2), (ann, 0), (ann, 1), (ann, 2)):
        assert (await ann.get("tournament", code=code))["state"] == "running"
        await lose_deal(player, code, index)
    assert (await ann.get("tournament", code=code))["state"] == "finished"

    await ann.win()
    await bob.lose()
    for player in (ann, bob):
        await player.lose("grandfather")
    honours = await ann.get("honours", name="Bob")
    assert honours["dailies"] == {"won": 1, "drawn": 1, "lost": 0}
    assert honours["challenges"] == {"won": 0, "drawn": 0, "lost": 1}
    assert (honours["wins"], (await ann.get("honours", name="Ann"))["dailies"]) == ([], None)


async def test_nobody_can_be_pestered(server, ann, bob):
    assert await ann.refused("challenge", name="Ann", deals=THREE) == "forbidden"
    assert await ann.refused("challenge", name="Nobody", deals=THREE) == "not_found"
    assert await ann.refused("challenge", name="Bob", deals=THREE[:2]) == "bad_request"
    code = await challenge(server, ann, "Bob")
    assert "hasn't answered" in (await ann.ask("challenge", name="Bob", deals=THREE))["message"]
    assert (await bob.get("tournament_cancel", code=code))["cancelled"]
    assert await ann.refused("challenge", name="Bob", deals=THREE) == "forbidden"
    await server.advance(days=1)
    await bob.get("set_challenges", allowed=False)
    assert "turned challenges off" in (await ann.ask("challenge", name="Bob", deals=THREE))["message"]
    await bob.get("set_challenges", allowed=True)
    code = await challenge(server, ann, "Bob")
    await server.advance(days=7)
    assert (await ann.get("tournament", code=code))["cancelled"]


async def test_a_challenge_ends_without_a_player_who_has_deleted_their_account(server, ann, bob):
    running, waiting = await challenge(server, ann, "Bob"), await challenge(server, bob, "Ann")
    await accept(server, bob, running)
    await lose_deal(ann, running, 0)
    await bob.get("delete_account", name="Bob")
    ended = [await ann.get("tournament", code=code) for code in (running, waiting)]
    assert [(each["state"], each["cancelled"]) for each in ended] == [("finished", False), ("finished", True)]


async def test_a_ban_takes_unanswered_challenges_away(server, ann, bob, organiser):
    code = await challenge(server, ann, "Bob")
    await organiser.does("players", "ban", "Ann")
    assert (await bob.get("tournament", code=code))["cancelled"]


async def test_honours_follow_a_former_name_and_the_switch(server, ann, bob):
    await bob.get("rename", name="Robert")
    first = await ann.get("follow", key=1, request={"type": "honours", "name": "bob"})
    assert (first["reply"]["name"], first["reply"]["takes_challenges"]) == ("Robert", True)
    await bob.get("set_challenges", allowed=False)
    await ann.push("update", lambda push: not push["reply"]["takes_challenges"])


async def test_honours_cost_more_with_a_longer_record(start_server, monkeypatch):
    monkeypatch.setattr("fairdeal_server.features.tournaments.honours.ROWS_COMPARED", 0.001)
    server = await start_server(rate_limits=True)
    ann, _ = await server.player("Ann"), await server.player("Bob")
    await ann.get("honours", name="Bob")
    await ann.lose()
    await ann.get("honours", name="Bob")
    assert await ann.refused("honours", name="Bob") == "rate_limited"
