"""The main path in Firefox, driven over its own protocol, Marionette."""

import asyncio
import gc
import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.auto_finish import auto_wins
from fairdeal_server.play.game import Game
from tests.support.needs import missing
from tests.support.postgres import free_port
from tests.web.relay import Relay
from tests.web.visitor import SPOTS, read_move

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

PATIENCE_SECONDS = 90
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}


class Firefox:
    """Marionette blocks, and the server runs in this event loop, so a test calls these through `asyncio.to_thread`."""

    def __init__(self, program, folder):
        self.driver = Marionette(
            bin=program,
            port=free_port(),
            headless=True,
            prefs=PREFERENCES,
            workspace=str(folder),
            gecko_log=str(folder / "gecko.log"),
        )
        self.driver.start_session()
        self.driver.timeout.implicit = self.driver.timeout.script = PATIENCE_SECONDS
        self.driver.set_window_rect(width=500, height=760)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, text):
        self.driver.find_element(By.XPATH, f'//main[not(@inert)]//*[self::a or self::button][.="{text}"]').click()

    def sees(self, text):
        Wait(self.driver, PATIENCE_SECONDS, 0.2).until(lambda _: text in self.find("body").text, message=text)

    def start_daily(self, address):
        self.driver.navigate(address)
        self.find(".deal[data-variant=vineyard] a.primary").click()
        self.find("input[name=name]").send_keys("Ann")
        self.click("Let's play")
        self.click("Start the clock")
        self.find(".stage[data-version='0']")
        return self.driver.execute_script("return [localStorage['fairdeal:/:token'], location.hash.split('/').pop()]")

    def drag(self, move, version):
        self.find(f".stage[data-version='{version}']")
        start, end = self.driver.execute_async_script(f"({SPOTS})(arguments[0]).then(arguments[1])", [read_move(move)])
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(round, start)).pointer_down().pointer_move(*map(round, end)).pointer_up().perform()


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("Firefox (apt-get install firefox-esr)")
    firefox = Firefox(program, tmp_path)
    yield firefox
    firefox.driver.cleanup()
    del firefox.driver
    gc.collect()  # its profile tidies up when collected, which fails once Python is shutting down


async def test_a_new_player_wins_the_daily_over_a_link_that_is_cut(server, firefox):
    line, dealt = server.line("vineyard"), Game.deal(VARIANTS["vineyard"], server.daily("vineyard").cards)
    last = next(game.version for game in dealt.history(line) if auto_wins(game.variant, game.position))
    async with Relay(server.http_url) as relay:
        token, game = await asyncio.to_thread(firefox.start_daily, relay.address)
        for version in range(3):
            await asyncio.to_thread(firefox.drag, line[version], version)
        await asyncio.to_thread(firefox.find, ".stage[data-version='3']")

        other_device = await server.visitor()
        await other_device.get("login", token=token)
        await other_device.play({"game": int(game), "version": 3}, line[3 : last - 1])
        relay.cut()
        await asyncio.to_thread(firefox.drag, line[last - 1], last - 1)

        await asyncio.to_thread(firefox.sees, f"Won in {len(line)} moves")
        await asyncio.to_thread(firefox.click, "Leaderboard")
        assert "Ann" in await asyncio.to_thread(lambda: firefox.find("tr.mine").text)
