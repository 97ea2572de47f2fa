"""Getting and losing the organiser's role."""

import pytest

from tests.features.console.samples import id_of


@pytest.fixture
def database():
    return ""


async def new_link(organiser):
    printed = await organiser.does("organisers", "link", "--url", "https://cards.example.org/")
    code = printed.split()[1]
    assert f"https://cards.example.org/#/organiser/{code}\n" in printed
    return code


@pytest.mark.parametrize("registration", ["open", "invitation", "closed"])
async def test_a_link_makes_one_newcomer_an_organiser(server, organiser, shared_clock, registration):
    await server.player("Ann")
    await server.restart(registration=registration)
    code, visitor = await new_link(organiser), await server.visitor()
    assert (await visitor.get("code_info", code=code.lower()))["link"] == f"#/organiser/{code}"
    assert await visitor.refused("register", name="ann", invite=code) == "name_taken"
    for _ in ("sent", "resent"):
        assert (await visitor.get("register", name="Olga", invite=f"/#/organiser/{code}", key="k"))["organiser"]
    assert (await visitor.get("console_log"))["rows"][0]["actor"] == "Olga"
    second = await (await server.visitor()).ask("register", name="Eve", invite=code)
    assert second.get("organiser") is False if registration == "open" else second["code"] == "unauthorized"
    assert await organiser.does("organisers", "list") == "Olga\n"


async def test_a_link_works_once_for_a_day_and_until_the_next_is_made(server, organiser, shared_clock, ann, bob):
    replaced, expired = await new_link(organiser), await new_link(organiser)
    assert await ann.refused("become_organiser", code=replaced) == "not_found"
    await server.advance(days=1)
    assert await ann.refused("become_organiser", code=expired) == "not_found"
    code = await new_link(organiser)
    for _ in ("sent", "resent"):
        await ann.get("become_organiser", code=code)
    assert [push["organiser"] for push in ann.pushes] == [True]
    assert await bob.refused("become_organiser", code=code) == await bob.refused("code_info", code=code) == "not_found"


async def test_the_last_organiser_is_asked_first(server, organiser, olga, ann):
    me, other = {"player": id_of(server, "Olga")}, {"player": id_of(server, "Ann")}
    assert await olga.refused("console_set_role", **me, organiser=False) == "stale"
    for kind in ("console_set_banned", "console_delete_player", "console_reset_player"):
        assert await olga.refused(kind, **me, banned=True) == "forbidden"
    await olga.get("console_set_role", **other, organiser=True)
    await olga.get("console_set_role", **me, organiser=False)
    assert await ann.refused("console_set_role", **other, organiser=False) == "stale"
    await ann.get("console_set_role", **other, organiser=False, even_if_last=True)
    assert "organisers link" in await organiser.does("organisers", "list")


async def test_a_ban_takes_the_role_for_good_and_a_reset_locks_old_devices_out(server, organiser, olga, ann):
    await organiser.does("organisers", "add", "Ann")
    await server.app.chores.stop()  # so the server never hears of what follows
    await organiser.does("players", "ban", "Ann")
    assert "Unban" in await organiser.is_refused("organisers", "add", "Ann")
    await organiser.does("players", "unban", "Ann")
    await organiser.does("players", "reset", "Olga")
    assert await ann.refused("console_log") == await olga.refused("console_log") == "forbidden"
    assert await organiser.does("organisers", "list") == "Olga\n"
