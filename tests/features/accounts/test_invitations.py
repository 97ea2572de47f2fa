import pytest


@pytest.fixture
async def server(start_server):
    return await start_server(registration="invitation")


async def invite(organiser, *flags):
    return (await organiser.does("invitations", "create", *flags)).split()[1]


async def test_an_invitation_lets_in_as_many_as_it_says(server, organiser):
    code = await invite(organiser, "--uses", 2, "--note", "the chess club")
    await server.player("Ann", invite=f" {code[:6].lower()}-{code[6:]} ")
    heading, row = (await organiser.does("invitations", "list")).splitlines()
    assert heading.startswith("code")
    assert row.split()[:2] == [code, "1"]
    assert row.endswith("never    the chess club")
    await server.player("Bob", invite=code)
    assert await (await server.visitor()).refused("register", name="Cy", invite=code) == "unauthorized"
    assert code not in await organiser.does("invitations", "list")


async def test_an_invitation_expires(server, organiser, shared_clock):
    code = await invite(organiser, "--uses", 5, "--days", 2)
    await server.advance(hours=47)
    await server.player("Ann", invite=code)
    assert "2026-12-27 12:00" in await organiser.does("invitations", "list")
    await server.advance(hours=1)
    assert await (await server.visitor()).refused("register", name="Bob", invite=code) == "unauthorized"
    assert code not in await organiser.does("invitations", "list")


async def test_the_printed_link_registers_and_revokes(server, organiser):
    (organiser.data_dir / "fairdeal.toml").write_text('public_url = "https://example.org/cards/"')
    _, code, _, link, *_ = (await organiser.does("invitations", "create", "--uses", 9)).split()
    assert link == f"https://example.org/cards/#/invite/{code}"
    ann = await server.player("Ann", invite=link)
    await organiser.does("invitations", "revoke", link)
    assert await (await server.visitor()).refused("register", name="Bob", invite=code) == "unauthorized"
    assert (await ann.daily())["ranked"]
    assert "No invitation has that code" in await organiser.is_refused("invitations", "revoke", code)


async def test_a_note_stays_text(server, organiser):
    await invite(organiser, "--note", "\x1b[2Jone\ntwo '; DROP TABLE players")
    listed = await organiser.does("invitations", "list")
    assert listed.splitlines()[1].endswith("\\x1b[2Jone two '; DROP TABLE players")
    assert "at most 200" in await organiser.is_refused("invitations", "create", "--note", "x" * 201)
    assert "--uses" in await organiser.is_refused("invitations", "create", "--uses", 0)
