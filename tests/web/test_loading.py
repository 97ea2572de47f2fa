"""Loading the page: at first, again, offline, and after an upgrade. And its header on every screen."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from fairdeal_server.paths import web_dir
from tests.support.http import fetch

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Only the frames of the first exchange get out, so the deals must show without any other.
BEFORE_THE_DEALS = """window.sentUnanswered = [];
let isAnswered = false;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
    setTimeout(() => isAnswered = true);  // no answer can come sooner
    if (isAnswered) return;
    sentUnanswered.push(JSON.parse(frame).type);
    send.call(this, frame);
};
new MutationObserver(() => {
    if (document.querySelector(".deal")) window.files ??= performance.getEntriesByType("resource").map(f => f.toJSON());
}).observe(document, {childList: true, subtree: true})"""
HEADER_FAULTS = """() => {
    const items = [...document.querySelectorAll("header a")].map(a => [a.textContent, a.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return items.filter(([, box], index) => box.left < 0 || box.right > document.documentElement.clientWidth
        || items.slice(0, index).some(([, other]) => meet(box, other))).map(([text]) => text);
}"""


async def test_the_deals_wait_only_for_what_the_html_names_and_later_for_one_exchange(server, visit):
    html = (await fetch(server, "/")).body.decode()
    page = (await visit(server.http_url, "rules")).page
    await page.add_init_script(BEFORE_THE_DEALS)
    await page.goto(f"{server.http_url}/?again")
    await page.wait_for_selector(".deal")
    files = [file for file in await page.evaluate("files") if re.search(r"\.(js|css)$", file["name"])]
    assert len(files) > 10
    assert [file["name"] for file in files if urlsplit(file["name"]).path[1:] not in html] == []
    assert [file["name"] for file in files if file["transferSize"]] == []
    assert (await page.evaluate("sentUnanswered"))[:3] == ["about", "login", "today"]


async def test_it_says_when_it_is_offline_also_when_opened_so(server, visit):
    guest = await visit(server.http_url, service_workers="allow")
    await guest.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    await server.stop()
    await guest.page.context.set_offline(True)
    await expect(guest.page.locator("#connection")).to_have_text("You're offline")
    await guest.page.reload()
    await expect(guest.heading).to_have_text("You're offline")
    await server.start()
    await guest.page.context.set_offline(False)
    await expect(guest.page.locator(".deal").first).to_be_visible()


async def test_after_an_upgrade_it_reloads_between_games_and_never_mixes_versions(server, ann, tmp_path, monkeypatch):
    await ann.page.clock.install()
    await ann.start_numbered("grandfather", 1)
    await ann.page.evaluate("window.isOld = true")
    upgraded = shutil.copytree(web_dir(), tmp_path / "web")
    with (upgraded / "main.js").open("a") as main:
        main.write("// upgraded\n")
    monkeypatch.setattr("fairdeal_server.net.server.web_dir", lambda: upgraded)
    await server.stop()
    await expect(ann.page.locator("#connection")).to_have_text("Reconnecting…")
    await server.start()
    await expect(ann.page.locator("#connection")).to_have_text("Connected")
    await ann.page.keyboard.type("d")
    await ann.is_at_version(1)
    await ann.page.clock.run_for(6000)
    assert await ann.page.evaluate("window.isOld")

    loaded = []
    ann.page.on("request", lambda request: request.resource_type == "script" and loaded.append(request.url))
    async with ann.page.expect_event("load"):
        await ann.open()
    await expect(ann.page.locator(".deal").first).to_be_visible()
    assert set(re.findall(r"/static-(\w+)/", " ".join(loaded))) == {server.app.context.page_version}


async def test_the_headers_links_stay_apart_and_on_the_screen(server, visit):
    await server.restart(name="The Thursday Afternoon Patience Society")
    page = (await visit(server.http_url, "rules", name="Wolfgang Amadeus Mozart")).page
    for width, height, text in (320, 568, 100), (320, 568, 200), (360, 640, 150), (740, 300, 100), (640, 360, 200):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        assert await page.evaluate(HEADER_FAULTS) == [], (width, text)
        if (height, text) == (300, 100):
            assert (await page.locator("header").bounding_box())["height"] < 50
