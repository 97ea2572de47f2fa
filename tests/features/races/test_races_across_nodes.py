import pytest

from tests.support.races import gather, resign, row


@pytest.fixture
def database(postgres):
    return postgres.new_migrated_database()


async def test_members_of_another_node_are_here_until_it_has_been_dead_for_a_minute(start_server, server, bob):
    other = await start_server(clock=server.clock)
    ann, visitor = await other.player("Ann"), await server.visitor()
    room = await ann.get("race_create", variant="grandfather")
    code = room["code"]
    await bob.get("race_join", code=code)
    (cy,) = await gather(server, room, "Cy")
    await cy.get("follow", key=1, request={"type": "races"})
    await visitor.get("follow", key=1, request={"type": "race", "code": code})
    for _ in range(3):
        await other.advance(seconds=40)
        await server.advance(seconds=0)
        assert (await bob.get("race", code=code))["host"] == "Ann"
    race = await ann.get("race_start", code=code, round=0)
    await cy.push("update", lambda push: push["reply"]["rows"][0]["racing"])
    await other.advance(seconds=5)
    await ann.play({"game": row(race, "Ann")["game"], "version": 0}, ["draw"])
    await visitor.push("update", lambda push: row(push["reply"], "Ann")["moves"] == 1)

    await other.app.stop_chores()  # it says no more, and Ann's socket stays open, as when a machine freezes
    await server.advance(minutes=1)
    await visitor.push("update", lambda push: push["reply"]["host"] == "Bob" and row(push["reply"], "Ann")["away"])
    for player in (bob, cy):
        await resign(player, race)
    await bob.get("race_remove", code=code, name="Ann")
    assert len((await bob.get("race_start", code=code, round=1))["players"]) == 2
