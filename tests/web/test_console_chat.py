"""The console's section for webhooks."""

import pytest
from playwright.async_api import expect

from tests.support.chat import TOKEN, StandInChat
from tests.support.commands import Organiser
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_organiser_adds_tests_changes_and_removes_a_webhook_on_a_phone(server, visit):
    await (await server.player("Bob")).get("club_create", name="<b>Second floor</b>")
    olga = await visit(server.http_url, name="Olga", **PHONE | {"viewport": {"width": 360, "height": 640}})
    page = olga.page
    await Organiser(server.settings.data_dir).does("organisers", "add", "Olga")
    await olga.open("console/chat")
    await olga.sees("its messages have no link")
    async with StandInChat() as chat:
        await olga.submit("Add webhook", {"Address": "chat.example/hook"})
        await olga.sees("must begin with https://")
        await page.locator("[name=kind]").select_option("json")
        await olga.sees("signed as Standard Webhooks")
        await page.locator("[name=club]").select_option(label="<b>Second floor</b> (Bob, 1 member)")
        await olga.submit("Add webhook", {"Address": chat.address("floor")})
        assert (await page.get_by_label("Secret", exact=True).input_value()).startswith("whsec_")
        await olga.button("Close").click()
        await olga.sees("for <b>Second floor</b>")

        chat.will_answer("floor", 403)
        await olga.button("Test").click()
        await olga.sees("doesn't allow this address to post (HTTP 403)")
        await expect(olga.button("Test")).not_to_have_attribute("aria-busy", "true")
        await olga.button("Test").click()
        await olga.sees("Delivered.")
        assert chat.posts["floor"][1].json["data"]["club"] == "<b>Second floor</b>"

    await olga.button("Change").click()
    await page.locator("dialog [name=hour]").select_option("0")
    await page.locator("dialog [name=results]").check()
    await olga.button("Save").click()
    await olga.sees("single results, reminder at 00:00")
    assert TOKEN not in await page.content() + await page.get_by_label("Address").input_value()
    assert not await olga.scrolls_sideways()
    assert await olga.accessibility_faults() == []
    await olga.button("Remove").click()
    await page.locator("dialog .danger").click()
    await olga.sees("Add a chat, and it hears")
