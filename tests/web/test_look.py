"""Every view: its fit on a phone, and its accessibility in both themes."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.web.visitor import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONGEST_NAME = "W" * 24


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    "device", [{**PHONE, "color_scheme": "dark"}, {"color_scheme": "light"}], ids=["dark phone", "light desktop"]
)
async def test_every_view_fits_and_has_no_serious_accessibility_fault(server, visit, device):
    await (await server.player("M" * 24)).win("vineyard")
    await server.advance(days=3)
    await (await server.player("Bob")).win("vineyard")
    ann = await visit(server.http_url, "account", **device)

    async def check(words: str) -> None:
        await expect(ann.page.locator("main")).to_contain_text(words)
        assert (words, await ann.accessibility_faults(), await ann.scrolls_sideways()) == (words, [], False)

    await check("Pick a name")
    await ann.register(LONGEST_NAME)
    await check("Bob")
    await ann.link("Play").click()
    await check("one ranked attempt")
    for variant in "vineyard", "grandfather":
        await ann.start_numbered(variant, 1)
        await check("Deal 1")
    tools = await ann.page.locator(".tools button").evaluate_all("tools => tools.map(tool => tool.offsetTop)")
    assert len(set(tools)) == (1 if "is_mobile" in device else 4)
    await ann.button("Help").click()
    await check("Deal 1")
    for route, words in {
        "practice": "Your games",
        "board": "Was it a fair deal?",
        "season/vineyard/all": "all time",
        "season/overall/year": "adds up its weeks",
        "champions": "The week of 21 Dec 2026",
        "days": "Past days",
        f"player/{'M' * 24}": "Results against par",
        "replay/1": "Real timing",
        "rules": "The competition",
        "account": "Devices",
        "clubs": "Make a club",
    }.items():
        await ann.open(route)
        await check(words)
    await ann.submit("Make club", {"Club name": "W" * 40})
    await check("1 member")
    await ann.open("races")
    await check("Make a room")
    await ann.button("Make room").click()
    await check("Waiting for a rival")


@pytest.mark.parametrize(("variant", "length"), [("vineyard", 18), ("grandfather", 13)])
async def test_the_longest_possible_pile_fits_a_phone(server, visit, variant, length):
    guest = await visit(server.http_url, **PHONE)
    await guest.sees("No results yet")
    # No short game builds such a pile, so the stage is handed one.
    boxes = await guest.page.evaluate(
        """async ([variant, length]) => {
            const { Stage } = await import(new URL("table/stage.js", document.scripts[0].src));
            const deck = [..."SH"].flatMap(suit => [..."KQJT98765432A"].map(rank => rank + suit));
            const tableau = Array.from({ length: variant === "vineyard" ? 9 : 19 }, () => []);
            const layout = { tableau: [...tableau, deck.slice(0, length)], foundations: { C: 0, D: 0, H: 0, S: 0 },
                             stock: 0, waste: [], moves: 0 };
            const stage = new Stage({ ...layout, variant, has_stock: variant !== "vineyard" }, "", layout, true);
            stage.count(layout, 99, 0);
            stage.tools.append(document.createElement("button"));
            document.body.classList.add("at-table");
            document.querySelector("main").replaceChildren(stage.element);
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            const parts = [...document.querySelectorAll(".card"), stage.tools];
            return parts.map(part => part.getBoundingClientRect().toJSON());
        }""",
        [variant, length],
    )
    *cards, tools = boxes
    assert cards[-1]["bottom"] < tools["top"] < tools["bottom"] <= 640
    assert cards[-1]["right"] <= 360
    assert cards[-1]["width"] >= 32
    # In Vineyard every card must be read; a run is known by its ends.
    readable = length - 1 if variant == "vineyard" else 1
    assert min(cards[index + 1]["top"] - cards[index]["top"] for index in range(readable)) >= 17


async def test_the_server_says_whether_there_is_a_stock_and_the_piles_do_not(server, visit):
    guest = await visit(server.http_url, **PHONE)
    await guest.sees("No results yet")
    for piles, has_stock in (13, False), (7, True):
        # No game has such a table yet, so the stage is handed one.
        boxes = await guest.page.evaluate(
            """async ([piles, has_stock]) => {
                const { Stage } = await import(new URL("table/stage.js", document.scripts[0].src));
                const game = { variant: "made-up", has_stock, tableau: Array.from({ length: piles }, () => []),
                               foundations: { C: 0, D: 0, H: 0, S: 0 }, stock: 0, waste: [] };
                const stage = new Stage(game, "", game, true);
                document.body.classList.add("at-table");
                document.querySelector("main").replaceChildren(stage.element);
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                return [...document.querySelectorAll(".top .slot")].map(slot => slot.getBoundingClientRect().toJSON());
            }""",
            [piles, has_stock],
        )
        assert len(boxes) == (6 if has_stock else 4)
        assert all(left["top"] == right["top"] and left["right"] <= right["left"] for left, right in pairwise(boxes))


async def test_the_theme_and_the_deck_are_kept(server, visit):
    guest = await visit(server.http_url, "rules", color_scheme="light")
    await guest.page.get_by_label("Theme").select_option("dark")
    await guest.page.get_by_label("Deck").select_option("four")
    await guest.open()
    await guest.page.reload()
    await guest.sees("No results yet")
    await expect(guest.page.locator("html")).to_have_css("color-scheme", "dark")
    script = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    assert await guest.page.locator(".card").evaluate_all(script) == 4
