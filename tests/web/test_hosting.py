"""The page behind a proxy, at a new address, and in an old Safari."""

import re

import pytest
from playwright.async_api import expect

from fairdeal_server.paths import web_dir
from tests.support.commands import Organiser
from tests.support.server import ScratchServer
from tests.web.relay import Relay
from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

OFFER = "Go to the new address"


@pytest.fixture(autouse=True)
def refusals_are_expected(monkeypatch):
    """Chromium logs each answer that isn't a success, and each request that another site won't share."""
    expected = ("WebSocket connection to", "Failed to load resource", "Access to fetch")
    monkeypatch.setattr("tests.web.conftest.UNREACHABLE", expected)


async def set_public_url(server, address):
    await Organiser(server.settings.data_dir, "").does("settings", "set", f"public_url={address}")
    await server.advance()


async def test_a_player_at_the_old_address_arrives_signed_in_at_the_new_one(server, visit):
    ann = await visit(server.http_url, name="Ann", **PHONE)
    async with Relay(server.http_url, "/cards") as new:
        await set_public_url(server, new.address)
        await ann.page.reload()
        await ann.button(OFFER).click()
        await ann.sees("You are signed in at the new address")
        assert ann.page.url == f"{new.address}#/"
        await ann.is_signed_in_as("Ann")
        await expect(ann.button(OFFER)).to_have_count(0)
        program = await server.visitor()
        await program.get("login", token=await ann.page.evaluate("localStorage['fairdeal:/cards/:token']"))
        assert (await program.get("reminder"))["due"], "the account still hangs on one browser"


async def test_a_mistyped_address_gets_only_a_challenge(server, visit, tmp_path):
    ann = await visit(server.http_url, name="Ann")
    stranger = await ScratchServer(data_dir=tmp_path / "stranger").start()
    async with Relay(stranger.http_url) as mistyped:
        for each in (server, stranger):
            await set_public_url(each, mistyped.address)
        async with ann.page.expect_response(re.compile("/identity")):
            await ann.page.reload()
        await ann.page.evaluate(
            """async address => {
            const main = document.querySelector("script[src$='main.js']").src;
            await (await import(new URL("views/moving.js", main))).offerNewAddress(address);
        }""",
            mistyped.address.rstrip("/"),
        )
        await expect(ann.button(OFFER)).to_have_count(0)
        assert {target.partition("=")[0] for target in mistyped.targets} == {"/identity?challenge"}
    await stranger.close()


async def test_a_moves_link_that_is_passed_on_asks_first(server, visit):
    code = (await (await server.player("Eve")).get("link_code", is_move=True))["code"]
    guest = await visit(server.http_url)
    await guest.page.goto("about:blank")
    await guest.page.goto(f"{guest.address}#/moved/{code}", referer="http://chat.example.org/")
    await expect(guest.heading).to_have_text("Sign in as Eve?")


@pytest.mark.parametrize("answer", ["401 Unauthorized", "302 Found\r\nLocation: /login"])
async def test_a_proxy_whose_sign_in_has_ended_is_named_with_a_reload(server, visit, answer):
    async with Relay(server.http_url) as proxy:
        ann = await visit(proxy.address, name="Ann")
        await expect(ann.page.locator("link[rel=manifest]")).to_have_attribute("crossorigin", "use-credentials")
        proxy.answer_itself(answer)
        await ann.sees("This site wants you to sign in again")
        async with ann.page.expect_request(lambda request: request.is_navigation_request()):
            await ann.button("Reload").click()


async def test_a_proxys_502_shows_the_offline_page_until_the_server_is_back(server, visit):
    async with Relay(server.http_url) as proxy:
        guest = await visit(proxy.address, service_workers="allow")
        await guest.page.evaluate("navigator.serviceWorker.ready")
        proxy.answer_itself("502 Bad Gateway")
        await guest.page.reload()
        await expect(guest.heading).to_have_text("You're offline")
        proxy.come_back()
        await expect(guest.page.locator(".deal").first).to_be_visible()


async def test_a_browser_without_nested_styles_gets_a_notice(server, visit):
    guest = await visit(server.http_url)
    notice = guest.page.get_by_text("This browser is too old")
    await expect(notice).to_be_hidden()
    await guest.page.evaluate("""() => {
        for (const rule of document.styleSheets[0].cssRules) {
            while (rule instanceof CSSStyleRule && rule.cssRules.length) rule.deleteRule(0);
        }
    }""")
    await expect(notice).to_be_visible()


async def test_the_styles_use_nothing_that_safari_16_5_lacks():
    for file in (web_dir() / "css").glob("*.css"):
        text = re.sub(r"/\*.*?\*/", "", file.read_text(), flags=re.DOTALL)
        assert "light-dark(" not in text, file
        assert text.count(" user-select:") == text.count("-webkit-user-select:"), file
        around = []
        for head, brace in re.findall(r"([^{};]*)([{}])", text):
            if brace == "}":
                around.pop()
                continue
            # Before 17.2, a nested selector can't begin with an element's name.
            is_nested = any(not outer.startswith("@") for outer in around)
            assert not (is_nested and head.strip()[0].isalpha()), (file, head)
            around.append(head.strip())
