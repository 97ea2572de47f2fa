"""What the player has confirmed is carried out once, or they are told that it wasn't."""

import pytest
from playwright.async_api import expect

from tests.support.commands import Organiser
from tests.web.relay import Relay

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def confirm(visitor, verb):
    await visitor.button(verb).click()
    await visitor.page.locator("dialog .danger").click()


async def organiser_at(server, visit, address, route):
    olga = await visit(address, name="Olga")
    await Organiser(server.settings.data_dir).does("organisers", "add", "Olga")
    await expect(olga.link("Console")).to_be_visible()
    await olga.open(route)
    return olga


async def test_a_deletion_that_a_sign_out_overtakes_is_told_as_not_done(server, visit):
    async with Relay(server.http_url) as relay:
        ann = await visit(relay.address, "account", name="Ann")
        await ann.page.get_by_text("Delete my account").click()
        relay.go_down()
        await ann.sees("Reconnecting")
        await ann.submit("Delete for good", {"Type your name to confirm": "Ann"})
        await confirm(ann, "Sign out")
        await ann.sees("Not done: Delete your account")
        await expect(ann.page.locator("body")).not_to_contain_text("Your account is deleted")
    assert await (await server.visitor()).refused("register", name="Ann") == "name_taken"


async def test_an_action_outlives_its_view_and_an_outage(server, visit):
    async with Relay(server.http_url) as relay:
        ann = await visit(relay.address, "account", name="Ann")
        await ann.button("Show a sign-in code").click()
        phone = await server.visitor()
        await phone.get("login", code=await ann.page.locator(".code").inner_text())
        await ann.sees("That code has been used")
        relay.go_down()
        await confirm(ann, "Sign out other devices")
        await ann.open("rules")
        relay.come_back()
        await ann.sees("Your other devices are signed out")
        await phone.push("signed_out")


async def test_a_webhooks_secret_is_shown_though_the_link_was_cut(server, visit):
    async with Relay(server.http_url) as relay:
        olga = await organiser_at(server, visit, relay.address, "console/chat")
        await olga.page.get_by_label("Service").select_option("json")
        relay.hold_replies()
        await olga.submit("Add webhook", {"Address": "https://192.0.2.1/never-posted-to"})
        await relay.has_held_a_reply.wait()
        relay.cut()
        relay.release_replies()
        await expect(olga.page.get_by_role("textbox", name="Secret")).to_contain_text("whsec_")
        await olga.button("Copy").click()
        await expect(olga.page.locator("dialog #toast")).not_to_be_empty()
        await expect(olga.page.locator("ul.items > li")).to_have_count(1)


async def test_a_double_tap_voids_once(server, visit):
    game = (await (await server.player("Bob")).win(seconds=300))["game"]
    olga = await organiser_at(server, visit, server.http_url, f"console/results/{game}")
    await olga.button("Void").dblclick(delay=100)
    await expect(olga.button("Restore")).to_be_visible()
    log = await Organiser(server.settings.data_dir).does("log")
    assert (log.count("voided a result"), log.count("restored a result")) == (1, 0)


async def test_settings_name_a_mistake_at_its_field_and_offer_no_loopback_address(server, visit):
    olga = await organiser_at(server, visit, server.http_url, "console/settings")
    await olga.submit("Save", {"Name": "x" * 61})
    await expect(olga.page.locator("label:has([name=name]) + .problem")).to_contain_text("60 characters")
    await expect(olga.page.get_by_role("button", name="Use http")).to_have_count(0)


async def test_going_private_shows_who_is_in_a_ban_offers_to_revoke_and_health_backs_up(server, visit):
    await server.player("Stranger")
    olga = await organiser_at(server, visit, server.http_url, "console")
    await olga.button("Go private").click()
    await expect(olga.page.get_by_role("dialog", name="Who is in already")).to_contain_text("Stranger")
    organiser = Organiser(server.settings.data_dir)
    code = (await organiser.does("invitations", "create", "--uses", 5)).split()[1]
    await server.player("Cheat", invite=code)
    await olga.open("console/players/3")
    await confirm(olga, "Ban")
    await olga.button("Revoke").click()
    await olga.open("console/health")
    await olga.button("Back up now").click()
    await olga.sees("The backup is made and checked")
    assert code not in await organiser.does("invitations", "list")
    guest = await visit(server.http_url, f"invite/{code}")
    await expect(guest.heading).to_have_text("This invitation no longer works")
