"""The console's settings, announcement, health and charts."""

import pytest
from playwright.async_api import expect
from sqlalchemy import update

from fairdeal_server.clock import DAY
from fairdeal_server.db import backup_times
from fairdeal_server.db.tables import deals
from tests.support.commands import Organiser
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


async def fits(visitor):
    assert not await visitor.scrolls_sideways()
    assert await visitor.accessibility_faults() == []


async def test_an_organiser_sets_up_a_club_on_a_phone_while_a_stranger_looks_on(server, visit):
    await server.restart(fixed_by={"level": "the variable FAIRDEAL_LEVEL"})
    bob, cy = await server.player("Bob"), await server.player("Cy")
    for day in range(3):
        await bob.win()
        await (cy.win() if day else cy.lose(after=1))
        await server.advance(days=1)
    await server.advance(hours=1)
    with server.database.writing() as connection:
        connection.execute(update(deals).where(deals.c.variant == "vineyard").values(win_rate=41))
        backup_times.note(connection, server.clock() - 9 * DAY)
    server.app.context.troubles.note("listener", "Can't listen")  # a kind that no chore clears on SQLite
    stranger = await visit(server.http_url, "season", **SMALL_PHONE)
    olga = await visit(server.http_url, name="Olga", timezone_id="Europe/Oslo", **SMALL_PHONE)
    page = olga.page
    await Organiser(server.settings.data_dir).does("organisers", "add", "Olga")

    await olga.open("console")
    await olga.link("See what to do").click()
    await olga.sees("9 days ago")
    await fits(olga)
    await olga.open("console/charts")
    await expect(page.locator(".line-chart li b")).to_have_text(["2 a day", "0 a day", "83%", "41%"])
    await olga.sees("Nobody played it")
    await page.get_by_text("Day by day").first.click()
    await olga.sees("1 of 2")
    await fits(olga)

    await olga.open("console/announcement")
    await olga.submit("Announce", {"Message": "<b>Cake</b> at three"})
    await stranger.sees("<b>Cake</b> at three")
    await fits(olga)
    await olga.button("Dismiss").click()
    await page.reload()
    await olga.sees("Shown since")
    await expect(page.locator("#announcement")).to_be_empty()

    await olga.open("console/settings")
    await olga.sees("Fixed by the variable FAIRDEAL_LEVEL")
    await expect(page.locator("[name=level]")).to_be_disabled()
    await fits(olga)
    await olga.button("Use this device's: Europe/Oslo").click()
    await page.get_by_label("Sat", exact=True).check()
    await page.locator("[name=public_boards]").select_option("false")
    await olga.submit("Save", {"Name": "Attic", "Public address": "cards"})
    await olga.sees("It should look like https://")
    await olga.submit("Save", {"Public address": server.http_url})
    await olga.sees("those after on 30 Dec 2026, 00:00")
    settings = server.app.context.settings
    assert (settings.time_zone, settings.rest_days, settings.public_url) == ("Europe/Oslo", ("sat",), server.http_url)
    await expect(page).to_have_title("Settings · Attic")
    await expect(stranger.page.locator("#server-name")).to_have_text("Attic")
    await expect(stranger.button("New player")).to_be_visible()
    await expect(stranger.page.locator("#announcement")).to_be_empty()

    await stranger.register("Dee")
    await stranger.sees("<b>Cake</b> at three")
    await stranger.page.reload()
    await stranger.sees("<b>Cake</b> at three")
    await stranger.start_numbered("vineyard", 3)
    await expect(stranger.page.locator("#announcement")).to_be_hidden()
    await olga.open("console/announcement")
    await olga.submit("Announce", {"Message": "Cake at four"})
    await expect(page.locator("#announcement p")).to_have_text("Cake at four")
    await olga.button("Clear").click()
    await expect(page.locator("#announcement")).to_be_empty()
