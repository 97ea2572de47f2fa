"""A person at a browser, for tests: what they can do, and what they can see."""

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import Locator, Page, expect

PILE_KEYS = "1234567890qwertyuiop"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Where a move starts and ends, once the last has its answer. Nothing if the game is over.
SPOTS = """async ([source, target, count]) => {
    while (document.querySelector(".table[aria-busy]")) await new Promise(done => setTimeout(done, 2));
    const anyOf = { e: ".tableau .empty", c: "[data-place^=c].empty", f: "[data-place=fC]:enabled" };
    const pile = place => document.querySelector(anyOf[place] ?? `[data-place=${place}]:enabled`);
    if (!pile(source)) return null;
    const card = [...pile(source).querySelectorAll(".card")].at(-count);
    return [[pile(source), card], [pile(target)]].map(([pile, card]) => {
        const { x, y } = pile.getBoundingClientRect();
        const { offsetLeft, offsetTop, offsetWidth } = card ?? pile.querySelector(".slot");
        return [x + offsetLeft + offsetWidth / 2, y + offsetTop + 2];
    });
}"""


def read_move(move: str) -> tuple[str, str, int]:
    """`read_move("t4-t9x3")` is `("t4", "t9", 3)`."""
    source, _, rest = move.partition("-")
    target, _, count = rest.partition("x")
    return source, target, int(count or 1)


def keys_for(move: str) -> str:
    """The keys of a move that names its piles by number and needs no split run."""
    if move == "draw":
        return "d"
    places = read_move(move)[:2]
    return "".join({"w": "s", "f": "f"}.get(place) or PILE_KEYS[int(place[1:]) - 1] for place in places)


class Visitor:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.address = address.rstrip("/") + "/"
        self.message = page.locator(".message")
        self.heading = page.get_by_role("heading", level=1)

    async def open(self, route: str = "") -> None:
        await self.page.goto(f"{self.address}#/{route}")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True).last

    def link(self, name: str) -> Locator:
        return self.page.get_by_role("link", name=name, exact=True).first

    async def submit(self, verb: str, fields: dict[str, str]) -> None:
        for label, value in fields.items():
            await self.page.get_by_label(label, exact=True).locator("visible=true").last.fill(value)
        await self.button(verb).click()

    async def sees(self, text: str) -> None:
        await expect(self.page.locator("body")).to_contain_text(text)

    async def register(self, name: str) -> None:
        await self.submit("Let's play", {"Name": name})
        await self.is_signed_in_as(name)

    async def is_signed_in_as(self, name: str) -> None:
        await expect(self.page.locator("#account")).to_have_text(name)

    async def start_daily(self, variant: str) -> None:
        await self.open()
        await self.page.locator(f".deal[data-variant={variant}]").get_by_role("link", name="Play", exact=True).click()
        await self.button("Start the clock").click()
        await self.is_at_version(0)

    async def start_numbered(self, variant: str, number: int) -> None:
        await self.open("practice")
        await self.page.get_by_role("combobox").select_option(variant)
        await self.submit("Deal", {"Deal number": str(number)})
        await self.is_at_version(0)

    def pile(self, place: str) -> Locator:
        if place == "e":
            return self.page.locator(".tableau .pile:not(:has(.card))").first
        return self.page.locator(f"[data-place={'fC' if place == 'f' else place}]")

    async def cards(self, place: str) -> list[str]:
        return await self.pile(place).locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    async def tableau(self) -> list[list[str]]:
        script = "piles => piles.map(pile => [...pile.querySelectorAll('.card')].map(card => card.dataset.card))"
        return await self.page.locator(".tableau .pile").evaluate_all(script)

    async def is_at_version(self, version: int) -> None:
        await expect(self.page.locator(".stage")).to_have_attribute("data-version", str(version))

    async def click_through(self, line: list[str], version: int = 0) -> None:
        """Plays moves with the mouse, each after the answer to the last, until the page finishes the game by itself."""
        mouse = self.page.mouse
        await self.is_at_version(version)
        for move in line:
            if not (spots := await self.page.evaluate(SPOTS, read_move("stock-w" if move == "draw" else move))):
                return
            start, end = spots
            if move == "draw" or move.endswith("-f"):
                await mouse.click(*start)
                if move != "draw":
                    await mouse.click(*end)  # it has gone already if it was safe
            else:  # dragged, as a click would send a safe card home
                await mouse.move(*start)
                await mouse.down()
                await mouse.move(*end)
                await mouse.up()
        await expect(self.page.locator(".table[aria-busy]")).to_have_count(0)

    async def stop_the_clock(self) -> None:
        """So that a busy machine's slow answer isn't taken for silence. `page.clock.run_for` lets time pass."""
        now = await self.page.evaluate("Date.now() / 1000")
        await self.page.clock.set_fixed_time(now)
        await self.page.clock.pause_at(now)

    async def drag(self, card: str, place: str) -> None:
        start = await self.page.locator(f".table [data-card='{card}']").bounding_box()
        end = await self.pile(place).bounding_box()
        await self.page.mouse.move(start["x"] + start["width"] / 2, start["y"] + 5)
        await self.page.mouse.down()
        await self.page.mouse.move(end["x"] + end["width"] / 2, end["y"] + 10, steps=3)
        await self.page.mouse.up()

    async def has_copied_the_result(self, clipboard: str = "navigator.clipboard") -> bool:
        text = await self.page.locator(".result pre:not(:empty)").text_content()
        script = f"""async text => {{
            for (let tries = 0; tries < 500; tries++) {{
                if (await {clipboard}.readText() === text) return true;
                await new Promise(requestAnimationFrame);
            }}
            return false;
        }}"""
        return await self.page.evaluate(script, text)

    async def accessibility_faults(self) -> list[str]:
        results = await Axe().run(self.page, options={"resultTypes": ["violations"]})
        return [
            f"{fault['id']}: {[node['target'] for node in fault['nodes']]}"
            for fault in results.response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]

    async def scrolls_sideways(self) -> bool:
        # A phone widens its layout to fit what overflows, so the window's own width would hide it.
        return await self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]
