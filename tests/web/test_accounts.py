"""Names, codes, passwords and private servers."""

import json

import pytest
from playwright.async_api import expect

from fairdeal_client import Client
from fairdeal_server.db.tables import invitations

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_refused_name_is_explained_and_stays_in_the_field(server, visit):
    await server.player("Ann")
    guest = await visit(server.http_url, "account")
    for name, words in ("ANN", "taken"), ("x" * 25, "24"), ("x" * 70_000, "far too long"):
        await guest.submit("Let's play", {"Name": name})
        await expect(guest.page.get_by_role("alert")).to_contain_text(words)
        await expect(guest.page.get_by_label("Name")).to_have_value(name)
    await guest.register("<b>x")


async def test_a_code_carries_a_game_to_the_browser_and_back(server, visit):
    async with Client(server.url) as terminal, Client(server.url) as other:
        await terminal.register("Ann")
        game = await terminal.move(await terminal.start("grandfather", 1), "draw")
        ann = await visit(server.http_url, "account")
        await ann.button("Code").click()
        await ann.submit("Sign in", {"Sign-in code": (await terminal.link_code()).code.lower()})
        await ann.is_at_version(1)

        await terminal.move(game, "t13-f")
        await ann.page.keyboard.type("d")
        await ann.sees("This game went on elsewhere")
        assert (await ann.cards("fD"), await ann.cards("w")) == (["AD"], ["JS"])

        await ann.open("account")
        await ann.button("Show a sign-in code").click()
        assert (await other.login(code=await ann.page.locator(".code").text_content())).name == "Ann"


async def test_password_other_devices_export_and_deletion(server, ann, visit):
    await ann.start_numbered("vineyard", 3)
    await ann.open("account")
    await ann.submit("Set password", {"New password": "first"})
    await ann.submit("Change password", {"Current password": "wrong", "New password": "second"})
    await expect(ann.page.get_by_role("alert").first).to_contain_text("password")
    await ann.submit("Change password", {"Current password": "first"})
    await expect(ann.page.get_by_label("New password")).to_have_value("")

    phone = await visit(server.http_url, "practice")
    await phone.button("Password").click()
    await phone.submit("Sign in", {"Name": "ann", "Password": "second"})
    await phone.sees("Deal 3")
    await ann.button("Sign out other devices").click()
    await ann.button("Sign them out").click()
    await phone.is_signed_in_as("Sign in")

    async with ann.page.expect_download() as download:
        await ann.button("Export my games").click()
    export = json.loads((await (await download.value).path()).read_text())
    assert [game["summary"]["deal"] for game in export["games"]] == [3]

    await ann.page.get_by_text("Delete my account").click()
    await ann.submit("Delete for good", {"Type your name to confirm": "Ann", "Current password": "second"})
    await ann.is_signed_in_as("Sign in")
    await phone.register("Ann")


async def test_signing_out_warns_without_a_password_and_reaches_other_tabs(ann):
    tab = await ann.page.context.new_page()
    await tab.goto(ann.address)
    await expect(tab.locator("#account")).to_have_text("Ann")
    await ann.open("account")
    await ann.button("Sign out").click()
    await ann.sees("You have no password")
    await ann.button("Sign out").click()
    await expect(tab.locator("#account")).to_have_text("Sign in")


@pytest.mark.main_path
async def test_a_private_server_shows_nothing_until_an_invitation_is_used(server, visit):
    await server.restart(name="The <Attic>", registration="invitation", public_boards=False)
    with server.database.writing() as connection:
        connection.execute(invitations.insert().values(code="ABCD2345", note="", uses_left=1, created_ms=0))
    guest = await visit(server.http_url, "board")
    await expect(guest.heading).to_have_text("Welcome to The <Attic>")
    await guest.submit("Let's play", {"Name": "Ann", "Invitation code": "WRONG"})
    await expect(guest.page.get_by_role("alert")).to_contain_text("invitation is wrong")

    await guest.open("invite/ABCD2345")
    await expect(guest.page.get_by_label("Invitation code")).to_have_value("ABCD2345")
    await guest.register("Ann")
    await guest.sees("No results yet")
