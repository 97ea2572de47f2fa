"""Path links and read-only keys, in a browser."""

import pytest
from playwright.async_api import expect

from tests.support.commands import Organiser
from tests.web.relay import Relay
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


async def copied_link(visitor, button="Copy link"):
    await visitor.button(button).click()
    await visitor.sees("Copied")
    return await visitor.page.evaluate("navigator.clipboard.readText()")


async def test_a_keys_link_shows_a_private_clubs_tables_live_until_it_is_revoked(server, visit):
    await server.restart(public_boards=False)
    ann, bob = await server.player("Ann"), await server.player("Bob")
    await ann.get("club_create", name="Attic")
    olga = await visit(server.http_url, name="Olga", **PHONE | CLIPBOARD | {"viewport": {"width": 320, "height": 568}})
    await Organiser(server.settings.data_dir).does("organisers", "add", "Olga")
    await olga.open("console/keys")
    await olga.page.locator("[name=club]").select_option(label="Attic (Ann, 1 member)")
    await olga.submit("Make a key", {"Note, for organisers only": "<b>Dee"})
    await olga.sees("<b>Dee · key 1")
    link = await copied_link(olga, "Copy page link")
    assert not await olga.scrolls_sideways()
    await bob.lose(after=2)
    guest = await visit(server.http_url, "rules", **PHONE | CLIPBOARD)
    async with Relay(server.http_url, "/cards") as relay:
        await guest.page.goto(link.replace(f"{server.http_url}/", relay.address))
        await guest.sees("No results yet")
        assert guest.page.url.startswith(f"{relay.address}#/board")
        assert (await copied_link(guest)).startswith(f"{relay.address}to/board/vineyard/")
        await guest.page.goto(link)
    await guest.sees("No results yet")
    await ann.win()
    await expect(guest.page.locator("tbody tr")).to_have_count(1)
    await expect(guest.page.get_by_label("Players").locator("option")).to_have_text(["Attic"])
    assert await copied_link(guest) == link.replace("board?", "board/vineyard/2026-12-25?")

    await expect(guest.link("Replay the game of Ann")).to_have_count(0)
    await guest.page.evaluate("location.hash = '#/replay/1'")
    await expect(guest.button("Let's play")).to_be_visible()
    await guest.link("Boards").click()
    await guest.link("Overall").click()
    await expect(guest.heading).to_have_text("Overall, by week")
    await expect(guest.page.locator("tbody tr")).to_contain_text(["Ann"])
    await olga.button("Revoke").click()
    await olga.page.locator("dialog .danger").click()
    await guest.sees("has been revoked")
    await expect(guest.page.locator("main")).not_to_contain_text("Ann")


async def test_a_clubs_link_keeps_its_code_from_the_server_and_works_after_being_offline(server, visit):
    ann = await server.player("Ann")
    club = await ann.get("club_create", name="Attic")
    bob = await visit(server.http_url, name="Bob", service_workers="allow", **CLIPBOARD)
    await bob.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    link = f"{server.http_url}/to/join#/{club['code']}"
    await server.stop()
    await bob.page.goto(link)
    await expect(bob.heading).to_have_text("You're offline")
    await server.start()
    await expect(bob.heading).to_contain_text("Attic")
    assert await copied_link(bob) == link
