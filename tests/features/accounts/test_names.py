"""Players rename themselves, and their profile follows."""

from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.features.accounts import moderation
from tests.support.damage import alter


async def test_a_new_name_shows_on_the_board_and_old_ones_lead_to_it(server, ann, bob):
    await ann.lose()
    for name in ("Annie", "ANNIE", "Zoë"):
        assert (await ann.get("rename", name=f" {name} "))["name"] == name
    assert (await ann.get("profile"))["name"] == "Zoë"
    assert [row["name"] for row in (await bob.get("board", variant="vineyard"))["rows"]] == ["Zoë"]
    assert {(await bob.get("profile", name=name))["name"] for name in ("ann", "Annie", "zoë")} == {"Zoë"}
    assert (await ann.refused("rename", name="BOB"), await ann.refused("rename", name="")) == (
        "name_taken",
        "bad_request",
    )

    await bob.get("rename", name="Ann")
    assert (await ann.get("profile", name="Ann"))["records"][0]["played"] == 0
    await bob.get("rename", name="Robert")
    assert (await ann.get("profile", name="Ann"))["name"] == "Robert"
    await ann.get("delete_account", name="Zoë")
    assert await bob.refused("profile", name="Annie") == "not_found"


async def test_the_limit_counts_neither_resends_nor_the_organisers_renames(start_server):
    server = await start_server(rate_limits=True)
    ann = await server.player("Ann")
    assert (await ann.get("about"))["renames_per_month"] == 3
    with server.database.writing() as connection:
        moderation.rename(connection, Actor(None, server.clock()), server.app.context.hooks, "Ann", "Anna")
    for name in ("A", "A", "B", "C", "C"):
        await ann.get("rename", name=name)
        await server.advance(days=1)
    assert "Try again in 25 days" in (await ann.ask("rename", name="D"))["message"]
    assert (await ann.get("profile", name="Ann"))["name"] == "C"
    await server.advance(days=25)
    await ann.get("rename", name="D")
    assert await ann.refused("rename", name="E") == "rate_limited"


async def test_the_day_of_joining_is_the_servers(start_server):
    server = await start_server(time_zone="Pacific/Auckland")
    profile = await (await server.player("Ann")).get("profile")
    assert (profile["joined_at"][:10], profile["joined_on"]) == ("2026-12-25", "2026-12-26")


async def test_curly_and_straight_apostrophes_make_one_name(server):
    await server.player("Pat O’Neil", password="secret")
    other = await server.visitor()
    assert await other.refused("register", name="Pat O'Neil") == "name_taken"
    assert (await other.get("login", name="Pat O'Neil", password="secret"))["name"] == "Pat O’Neil"


async def test_twins_that_an_earlier_release_let_in_keep_working(server):
    await server.player("Pat O’Neil", password="curly")
    await server.player("Twin", password="straight")
    alter(server, "UPDATE players SET name = :name, name_key = lower(:name) WHERE name = 'Twin'", name="Pat O'Neil")
    for name, password in (("Pat O’Neil", "curly"), ("Pat O'Neil", "straight")):
        assert (await (await server.visitor()).get("login", name=name, password=password))["name"] == name
