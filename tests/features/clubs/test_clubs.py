import pytest


@pytest.fixture
async def club(ann, bob):
    made = await ann.get("club_create", name=" Lunch <b>club ")
    return await bob.get("club_join", code=made["code"].lower())


async def test_founding_joining_and_leaving(ann, bob, club):
    assert (club["name"], club["owner"], club["members"]) == ("Lunch <b>club", "Ann", ["Ann", "Bob"])
    assert (await bob.get("club_join", code=club["code"]))["members"] == ["Ann", "Bob"]
    await ann.get("club_leave", club=club["club"])
    assert [(row["owner"], row["size"]) for row in (await bob.get("clubs"))["rows"]] == [("Bob", 1)]
    await bob.get("club_leave", club=club["club"])
    assert await ann.refused("club_join", code=club["code"]) == "not_found"


async def test_only_the_owner_removes_members_and_changes_the_code(ann, bob, club):
    assert await bob.refused("club_remove", club=club["club"], name="Ann") == "forbidden"
    assert await bob.refused("club_new_code", club=club["club"]) == "forbidden"
    assert await ann.refused("club_remove", club=club["club"], name="Ann") == "forbidden"
    assert (await ann.get("club_remove", club=club["club"], name="BOB"))["members"] == ["Ann"]
    code = (await ann.get("club_new_code", club=club["club"]))["code"]
    assert (
        await bob.refused("club_join", code=club["code"]) == await bob.refused("club", club=club["club"]) == "not_found"
    )
    await bob.get("club_join", code=code)


async def test_boards_narrow_to_a_club_for_its_members_only(server, ann, bob, club):
    cy = await server.player("Cy")
    for player, moves in ((cy, 40), (ann, 20), (bob, 0)):
        await player.lose(after=moves)
    for kind in ("board", "subscribe", "season"):
        table = await bob.get(kind, variant="vineyard", club=club["club"])
        assert [(row["rank"], row["name"]) for row in table["rows"]] == [(1, "Ann"), (2, "Bob")]
        assert (table["total"], table["me"]["rank"]) == (2, 2)
        assert await cy.refused(kind, variant="vineyard", club=club["club"]) == "not_found"
        assert await (await server.visitor()).refused(kind, variant="vineyard", club=club["club"]) == "unauthorized"


async def test_a_removed_member_gets_no_more_of_the_clubs_board(server, ann, bob, club):
    for member in (ann, bob):
        await member.get("subscribe", variant="vineyard", club=club["club"])
    await ann.get("club_remove", club=club["club"], name="Bob")
    await server.advance()
    await ann.lose()
    await ann.push("board", lambda board: board["total"] == 1)
    await bob.get("about")
    assert not [push for push in bob.pushes if push["total"]]


async def test_names_codes_and_resends(ann):
    assert await ann.refused("club_create", name="x" * 41) == "bad_request"
    for code in ("", "NOPE", "\0", "x" * 9000):
        assert await ann.refused("club_join", code=code) == "not_found"
    first, second = [await ann.get("club_create", name="Club", key="key") for _ in range(2)]
    assert first["club"] == second["club"]
