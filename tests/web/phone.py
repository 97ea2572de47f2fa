"""A phone at the card table, touched as a finger does it."""

from tests.web.visitor import PHONE, Visitor

MIDDLE_OF_TOP_CARD = """place => {
    const pile = document.querySelector(`[data-place=${place}]`);
    const { x, y } = pile.getBoundingClientRect();
    const card = pile.querySelector(".cards > :last-child") ?? pile.querySelector(".slot");
    return [x + card.offsetLeft + card.offsetWidth / 2, y + card.offsetTop + card.offsetHeight / 2];
}"""


class Phone(Visitor):
    @classmethod
    async def of(cls, player, visit, address, **options) -> "Phone":
        """Signed in as the player. Its clock stands still, so every wait is the test's own."""
        token = {"name": "fairdeal:/:token", "value": player.token}
        stored = {"cookies": [], "origins": [{"origin": address.rstrip("/"), "localStorage": [token]}]}
        visitor = await visit(address, "rules", storage_state=stored, **PHONE | options)
        phone = cls(visitor.page, address)
        phone.player = player
        phone.touch = await phone.page.context.new_cdp_session(phone.page)
        await phone.is_signed_in_as(player.name)
        await phone.stop_the_clock()
        return phone

    async def sit(self, variant: str, deal: int | str, moves: tuple[str, ...] = ()) -> dict:
        """Opens a new game after these moves, and gives it."""
        self.game = await self.player.play(await self.player.get("start", variant=variant, deal=deal), moves)
        before = await self.page.query_selector(".stage")
        await self.open(f"game/{self.game['game']}")
        if before:
            await before.wait_for_element_state("hidden")
        await self.page.locator(".pile").first.wait_for()
        return self.game

    async def stored(self) -> dict:
        return await self.player.get("resume", game=self.game["game"])

    async def spot(self, place: str) -> tuple[float, float]:
        return await self.page.evaluate(MIDDLE_OF_TOP_CARD, place)

    async def tap(self, *places: str) -> None:
        for place in places:
            await self.page.touchscreen.tap(*await self.spot(place))

    async def swipe(self, place: str, right: float, down: float = 0) -> None:
        x, y = await self.spot(place)
        for kind, part in ("touchStart", 0), ("touchMove", 0.9), ("touchMove", 1):
            points = [{"x": x + right * part, "y": y + down * part}]
            await self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await self.touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def carry(self, source: str, target: str) -> None:
        (x, y), (to_x, to_y) = await self.spot(source), await self.spot(target)
        await self.swipe(source, to_x - x, to_y - y)
