"""An account outlives lost storage, lost replies and a change of name."""

import pytest
from playwright.async_api import expect

from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.features.accounts import moderation
from tests.support.server import ScratchServer
from tests.web.relay import Relay
from tests.web.visitor import Visitor

pytestmark = pytest.mark.asyncio(loop_scope="module")


def cookie_request(page, method):
    return page.expect_response(lambda response: response.request.method == method)


async def lose_storage(visitor, and_then_be):
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.page.reload()
    await expect(visitor.page.locator("#connection")).to_have_text("Connected")
    await expect(visitor.heading).to_be_visible()
    await visitor.is_signed_in_as(and_then_be)


async def test_a_stored_token_gets_a_cookie_that_outlives_the_storage_beside_another_servers(server, visit, tmp_path):
    token = (await server.player("Ann")).token
    ann = await visit(server.http_url)
    await expect(ann.heading).to_be_visible()
    await ann.page.evaluate("token => localStorage.setItem('fairdeal:/:token', token)", token)
    async with cookie_request(ann.page, "PUT"):
        await ann.page.reload()

    other = await ScratchServer(data_dir=tmp_path / "other").start()
    try:
        bob = Visitor(await ann.page.context.new_page(), other.http_url)
        await bob.open("account")
        async with cookie_request(bob.page, "PUT"):
            await bob.register("Bob")
        assert [cookie["httpOnly"] for cookie in await ann.page.context.cookies()] == [True, True]
        await bob.open("account")
        await bob.button("Sign out").click()
        await bob.sees("You have no password")
        async with cookie_request(bob.page, "DELETE"):
            await bob.button("Sign out").click()
        await bob.page.close()
    finally:
        await other.close()
    (cookie,) = await ann.page.context.cookies()
    assert cookie["value"] != token

    async with cookie_request(ann.page, "PUT"):  # each visit renews it
        await lose_storage(ann, and_then_be="Ann")
    assert await ann.page.evaluate("localStorage.getItem('fairdeal:/:token')")


async def test_signing_out_while_offline_holds_and_reaches_the_server_later(server, visit):
    async with Relay(server.http_url, "/cards") as relay:
        ann = await visit(relay.address, "account")
        async with cookie_request(ann.page, "PUT"):
            await ann.register("Ann")
        (cookie,) = await ann.page.context.cookies()
        assert cookie["path"] == "/cards/ws"
        await ann.open("account")
        await expect(ann.heading).to_have_text("Ann")
        relay.go_down()
        await expect(ann.page.locator("#connection")).to_have_text("Reconnecting…")
        await ann.button("Sign out").click()
        await ann.sees("You have no password")
        await ann.button("Sign out").click()
        await ann.is_signed_in_as("Sign in")

        await ann.page.goto("about:blank")
        relay.come_back()
        async with cookie_request(ann.page, "DELETE"):
            await ann.open()
        await expect(ann.heading).to_be_visible()
        await ann.is_signed_in_as("Sign in")
        assert await ann.page.context.cookies() == []
    assert await (await server.visitor()).refused("login", token=cookie["value"]) == "unauthorized"


async def test_the_account_follows_other_devices_the_organiser_and_a_lost_reply(server, visit):
    await server.restart(time_zone="Pacific/Auckland")
    async with Relay(server.http_url) as relay:
        ann, elsewhere = await visit(relay.address, "account", name="Ann"), await server.visitor()
        await expect(ann.button("Set password")).to_be_visible()
        await elsewhere.get("login", token=await ann.page.evaluate("localStorage.getItem('fairdeal:/:token')"))
        await elsewhere.get("set_password", password="first")
        await expect(ann.button("Change password")).to_be_visible()

        relay.hold_replies()
        await ann.submit("Change password", {"Current password": "first", "New password": "second"})
        await relay.has_held_a_reply.wait()
        relay.cut()
        await ann.sees("Password saved")
        await elsewhere.get("login", name="Ann", password="second")

        with server.database.writing() as connection:
            moderation.rename(connection, Actor(None, server.clock()), server.app.context.hooks, "Ann", "Anna")
        await ann.is_signed_in_as("Anna")
        await expect(ann.heading).to_have_text("Anna")
        await ann.submit("Change name", {"New name": "Annie"})
        await ann.is_signed_in_as("Annie")
        await ann.open("player/Ann")
        await ann.sees("Joined 26 Dec 2026")
        await expect(ann.heading).to_have_text("Annie")


async def test_the_first_form_takes_a_reset_code_and_leads_a_known_name_to_signing_in(server, visit):
    await server.player("Ann", password="secret")
    guest = await visit(server.http_url, "account")
    await guest.submit("Let's play", {"Name": "ann"})
    await guest.button("Use my password").click()
    await expect(guest.page.get_by_label("Name")).to_have_value("ann")
    await guest.submit("Sign in", {"Password": "secret"})
    await guest.is_signed_in_as("Ann")

    for registration, label in (("open", "Name"), ("invitation", "Invitation code")):
        await server.restart(registration=registration)
        with server.database.writing() as connection:
            _, code = moderation.reset_sign_in(connection, Actor(None, server.clock()), "Ann")
        await guest.is_signed_in_as("Sign in")
        await guest.open("account")
        await guest.submit("Let's play", {label: code.lower()})
        await guest.is_signed_in_as("Ann")
        await expect(guest.page.locator(".deal").first).to_be_visible()


async def test_a_first_result_invites_once_to_add_a_device_by_a_link(server, ann, visit):
    await ann.start_numbered("vineyard", 3)
    await ann.page.keyboard.type("x")
    await ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await ann.link("Add a device").click()
    await expect(ann.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    code = await ann.page.locator(".code").text_content()

    phone = await visit(server.http_url, f"sign-in/{code}")
    await expect(phone.heading).to_have_text("Sign in as Ann?")
    await phone.button("Sign in").click()
    await phone.is_signed_in_as("Ann")
    assert code not in phone.page.url
    await phone.open(f"sign-in/{code}")
    await expect(phone.heading).to_have_text("This link is used or out of date")

    room = await (await server.player("Bob")).get("race_create", variant="vineyard")
    await phone.open("clubs")
    await phone.submit("Join", {"Club code": room["code"].lower()})
    await phone.page.wait_for_url(f"**/race/{room['code']}")
    await phone.sees("Bob")
