"""The main path in Firefox and in WebKit."""

import asyncio

import pytest

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.auto_finish import auto_wins
from fairdeal_server.play.game import Game
from tests.web.other_browsers import firefox, wait_until, webkit
from tests.web.relay import Relay
from tests.web.visitor import SPOTS, read_move

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest.fixture(params=[firefox, webkit])
def other_browser(request, tmp_path):
    with request.param(tmp_path) as browser:
        yield browser


def click(browser, text):
    browser.click(browser.find(f'//main[not(@inert)]//*[self::a or self::button][.="{text}"]', "xpath"))


def sees(browser, text, selector="body"):
    wait_until(lambda: text in browser.run("css => document.querySelector(css)?.innerText ?? ''", selector), text)


def drag(browser, move, version):
    browser.find(f".stage[data-version='{version}']")
    # The table is laid out in its first frame, before which nobody could see it.
    browser.run("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(null))))")
    browser.drag(*([round(x), round(y)] for x, y in browser.run(SPOTS, read_move(move))))


def begin_daily(browser, address, moves):
    """Returns the new player's token, and the game's id."""
    browser.open(address)
    browser.click(browser.find(".deal[data-variant=vineyard] a.primary"))
    browser.type(browser.find("input[name=name]"), "Ann")
    click(browser, "Let's play")
    click(browser, "Start the clock")
    for version, move in enumerate(moves):
        drag(browser, move, version)
    browser.find(f".stage[data-version='{len(moves)}']")
    return browser.run("() => [localStorage['fairdeal:/:token'], location.hash.split('/').pop()]")


def finish_daily(browser, line, version):
    drag(browser, line[version], version)
    sees(browser, f"Won in {len(line)} moves")
    click(browser, "Leaderboard")
    sees(browser, "Ann", "tr.mine")
    browser.run("() => { location.hash = '#/player/Ann'; return null }")
    browser.find(".line-chart li svg")
    assert browser.run("() => document.querySelector('.line-chart li svg').getBoundingClientRect().width") == 44
    assert "too old" not in browser.run("() => document.body.innerText")
    assert browser.run("() => getComputedStyle(document.body).backgroundColor") == "rgb(244, 239, 227)"


async def test_a_new_player_wins_the_daily_over_a_link_that_is_cut(server, other_browser):
    line, dealt = server.line("vineyard"), Game.deal(VARIANTS["vineyard"], server.daily("vineyard").cards)
    last = next(game.version for game in dealt.history(line) if auto_wins(game.variant, game.position))
    async with Relay(server.http_url) as relay:
        token, game = await asyncio.to_thread(begin_daily, other_browser, relay.address, line[:3])
        other_device = await server.visitor()
        await other_device.get("login", token=token)
        await other_device.play({"game": int(game), "version": 3}, line[3 : last - 1])
        relay.cut()
        await asyncio.to_thread(finish_daily, other_browser, line, last - 1)
