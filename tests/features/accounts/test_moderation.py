from tests.support.commands import Organiser
from tests.support.tables import board, season, winners


def names_on(push):
    return [row["name"] for row in push["rows"]]


async def test_a_ban_reaches_a_running_server_and_can_be_lifted(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    await bob.get("subscribe", variant="vineyard")
    assert "Ann is banned" in await organiser.does("players", "ban", " aNN ")
    assert "banned" in (await ann.push("signed_out"))["message"]
    await bob.push("board", lambda push: names_on(push) == ["Bob"])
    assert await ann.refused("login", token=ann.token) == "unauthorized"
    assert await board(bob) == [(1, "Bob")]
    assert await season(bob) == [("Bob", 98)]
    assert "already" in await organiser.does("players", "ban", "Ann")

    await organiser.does("players", "unban", "Ann")
    await bob.push("board", lambda push: names_on(push) == ["Ann", "Bob"])
    assert (await server.again(ann)).name == "Ann"
    assert await board(bob) == [(1, "Ann"), (2, "Bob")]
    assert await season(bob) == [("Ann", 100), ("Bob", 98)]


async def test_a_ban_reaches_every_node(postgres, start_server, tmp_path):
    url = postgres.new_database()
    first, second = await start_server(database=url), await start_server(database=url)
    here = await first.player("Ann")
    there = await second.again(here)
    organiser = Organiser(tmp_path, url)
    await organiser.does("players", "ban", "Ann")
    for connection in (here, there):
        assert "banned" in (await connection.push("signed_out"))["message"]
    assert "running, 2 nodes" in await organiser.does("status")


async def test_lifting_a_ban_keeps_a_bot_a_bot_and_a_void_result_void(server, organiser):
    (ann,) = await winners(server, "Ann")
    await (await server.player("Robo", bot=True)).win()
    await organiser.does("results", "void", ann.won)
    for action in ("ban", "unban"):
        for name in ("Ann", "Robo"):
            await organiser.does("players", action, name)
    viewer = await server.visitor()
    assert (await board(viewer), await season(viewer)) == ([], [])
    assert (await board(viewer, bots=True), await season(viewer, bots=True)) == ([(1, "Robo")], [("Robo", 100)])


async def test_a_new_name_shows_everywhere_and_frees_the_old(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    game = await ann.play(await ann.daily("grandfather"), ["draw"])
    await bob.get("subscribe", variant="vineyard")
    assert await organiser.does("players", "rename", "ann", " Zoë ") == "Ann is now called Zoë.\n"
    await bob.push("board", lambda push: names_on(push) == ["Zoë", "Bob"])
    assert (await ann.move(game, "draw"))["name"] == "Zoë"
    await server.player("Ann")
    assert "taken by Bob" in await organiser.is_refused("players", "rename", "Zoë", "BOB")
    assert "1 to 24" in await organiser.is_refused("players", "rename", "Zoë", "x" * 25)
    assert "called BOB" in await organiser.does("players", "rename", "Bob", "BOB")


async def test_deleting_takes_force_and_then_everything(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    assert "--force" in await organiser.is_refused("players", "delete", "Ann")
    assert await board(bob) == [(1, "Ann"), (2, "Bob")]
    await organiser.does("players", "delete", "Ann", "--force")
    await ann.push("signed_out")
    assert (await board(bob), await season(bob)) == ([(1, "Bob")], [("Bob", 98)])
    assert await bob.refused("replay", game=ann.won) == "not_found"


async def test_a_reset_leaves_one_way_in_for_one_day(server, organiser, shared_clock):
    ann = await server.player("Ann", password="forgotten")
    code = (await organiser.does("players", "reset", "Ann")).split()[1]
    await ann.push("signed_out")
    assert await ann.refused("login", token=ann.token) == "unauthorized"
    assert await ann.refused("login", name="Ann", password="forgotten") == "unauthorized"
    await server.advance(hours=23)
    assert (await ann.get("login", code=code))["has_password"] is False
    await ann.get("set_password", password="new")
    assert await (await server.visitor()).refused("login", code=code) == "unauthorized"

    late = (await organiser.does("players", "reset", "Ann")).split()[1]
    await server.advance(hours=24)
    assert await ann.refused("login", code=late) == "unauthorized"


async def test_names_are_text(server, organiser):
    names = ["[red]x[/red]", "100%", "a_b", "axb", "-dash", "O'Neil; --", "李小龍"]
    for name in names:
        await server.player(name)
    rows = (await organiser.does("players", "list")).splitlines()
    column = rows[0].index("name")
    assert [row[column:] for row in rows[1:]] == names
    for part, found in (("%", "100%"), ("A_", "a_b"), ("'", "O'Neil; --")):
        assert [row[column:] for row in (await organiser.does("players", "list", part)).splitlines()[1:]] == [found]
    await organiser.does("players", "ban", "--", "-dash")
    assert " banned " in await organiser.does("players", "list", "dash")


async def test_a_wrong_name_is_named_harmlessly(server, organiser):
    for action in ("ban", "unban", "reset", "delete"):
        complaint = await organiser.is_refused("players", action, "No\x1b[2Jbody\0")
        assert "No player is called" in complaint
        assert "\x1b" not in complaint
    assert "isn't valid text" in await organiser.is_refused("players", "ban", "Zo\udceb")
