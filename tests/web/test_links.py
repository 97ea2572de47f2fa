"""Path links and read-only keys, in a browser."""

import pytest
from playwright.async_api import expect

from fairdeal_server.features.clubs import read_keys
from tests.support.keys import make_key
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


async def copied_link(visitor):
    await visitor.button("Copy link").click()
    await visitor.sees("Copied")
    return await visitor.page.evaluate("navigator.clipboard.readText()")


async def test_a_keys_link_shows_a_private_clubs_tables_live_until_it_is_revoked(server, visit):
    await server.restart(public_boards=False)
    ann, bob = await server.player("Ann"), await server.player("Bob")
    club = (await ann.get("club_create", name="Attic"))["club"]
    key = make_key(server, club)
    await bob.lose(after=2)
    guest = await visit(server.http_url, "rules", **PHONE | CLIPBOARD)
    await guest.page.goto(f"{server.http_url}/to/board/vineyard?club={club}&key={key.secret}")
    await guest.sees("No results yet")
    await ann.win()
    await expect(guest.page.locator("tbody tr")).to_have_count(1)
    await expect(guest.page.get_by_label("Players").locator("option")).to_have_text(["Attic"])
    assert await copied_link(guest) == f"{server.http_url}/to/board/vineyard/2026-12-25?club={club}&key={key.secret}"

    await guest.link("Replay the game of Ann").click()
    await expect(guest.button("Let's play")).to_be_visible()
    await guest.link("Boards").click()
    await guest.link("Overall").click()
    await expect(guest.heading).to_have_text("Overall, by week")
    await expect(guest.page.locator("tbody tr")).to_contain_text(["Ann"])
    await server.app.context.store.write(read_keys.revoke, key.id)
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
