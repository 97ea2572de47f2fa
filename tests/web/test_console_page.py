"""The organiser's console, on a phone."""

import pytest
from playwright.async_api import expect

from tests.support.commands import Organiser
from tests.support.tournaments import running_tournament, use_known_deals
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_from_a_link_through_each_section_to_losing_the_role(server, visit, monkeypatch):
    monkeypatch.setattr("fairdeal_server.cli.organiser.wiring.system_clock", server.clock)
    shell, bob = Organiser(server.settings.data_dir), await server.player("<b>Bob</b>")
    await bob.win()
    await bob.get("club_create", name="Rude")
    await server.restart(registration="invitation")
    use_known_deals(server)
    await running_tournament(server, await server.again(bob))
    code = (await shell.does("organisers", "link")).split()[1]
    olga = await visit(server.http_url, "account", **PHONE)
    page, menu_link = olga.page, olga.page.locator("#console-link")

    async def enter(section):
        await menu_link.click()
        await page.locator(".sections a", has=page.get_by_text(section, exact=True)).click()
        await expect(olga.heading).to_have_text(section)
        assert not await olga.scrolls_sideways()

    async def confirm(verb):
        await olga.button(verb).click()
        await page.locator("dialog .danger").click()

    await olga.submit("Let's play", {"Invitation code": code})
    await expect(menu_link).to_be_hidden()
    await expect(olga.heading).to_have_text("Organise Fairdeal")
    await olga.submit("Become an organiser", {"Name": "Olga"})
    await expect(olga.heading).to_have_text("Console")

    await enter("Invitations")
    await olga.submit("Make an invitation", {"Players": "2"})
    await expect(page.locator("dialog .qr")).to_be_visible()
    await server.player("Cy", invite=await page.locator("dialog .code").text_content())
    await olga.button("Close").click()
    await olga.sees("1 use left")
    await confirm("Revoke")
    await olga.sees("No invitation is open")

    await enter("Results")
    await olga.link("Replay").click()
    await olga.sees("The replay is locked for you")
    await server.advance(hours=13)
    await page.reload()
    await expect(page.locator(".stage .flag")).to_contain_text("Faster than hands can move")
    await olga.button("Void").click()
    await expect(olga.button("Restore")).to_be_visible()
    await olga.link("Flagged results").click()
    await expect(page.locator(".items")).to_contain_text("voided")

    await enter("Days")
    await confirm("Annul")
    await expect(olga.button("Restore")).to_be_visible()

    await enter("Clubs")
    await olga.button("Rename").click()
    await olga.submit("Rename", {"New name": "Polite"})
    await expect(page.locator(".items")).to_contain_text("Polite")

    await enter("Tournaments")
    await confirm("Delete")
    await olga.sees("There is no tournament")

    await enter("Players")
    await olga.submit("Search", {"Name, or a part of it": "bob"})
    await expect(page.locator(".items a")).to_have_count(1)
    await page.locator(".items a").click()
    await confirm("Reset sign-in")
    await expect(page.locator("dialog .qr")).to_be_visible()
    await olga.button("Close").click()

    await enter("Log")
    await olga.sees("Olga reset the sign-in of <b>Bob</b>")
    await shell.does("organisers", "remove", "Olga")
    await expect(olga.heading).to_have_text("For organisers")
    await expect(menu_link).to_be_hidden()
