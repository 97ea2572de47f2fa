"""What changes about a game without a move reaches the views that show it."""

import pytest
from playwright.async_api import expect

from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.features.leaderboards import judging
from tests.support.lines import hasty_log
from tests.support.server import NOON
from tests.support.waiting import waiting_for
from tests.web.phone import Phone

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_secret_replay_opens_and_follows_a_rename_and_a_voiding_which_the_old_board_tells(server, visit):
    bob = await server.player("Bob")
    game = (await bob.win())["game"]
    guest = await visit(server.http_url, f"replay/{game}")
    await guest.sees("Secret for now")
    await server.advance(hours=14)
    subtitle = guest.page.locator(".heading p")
    await expect(subtitle).to_have_text("Bob · 25 Dec 2026")
    await guest.button("Next").click()
    bob.name = (await bob.get("rename", name="Rob"))["name"]
    await expect(subtitle).to_contain_text("Rob")
    with server.database.writing() as connection:
        judging.set_voided(connection, Actor(None, server.clock()), server.app.context.hooks, game, True)
    await server.advance(seconds=1)
    await expect(subtitle).to_contain_text("voided")
    await expect(guest.message).to_contain_text("2 of ")

    phone = await Phone.of(bob, visit, server.http_url)
    await phone.open(f"board/vineyard/{NOON[:10]}")
    await phone.sees("The organiser has voided your result")


async def test_a_retry_of_a_race_that_is_still_on_offers_no_hint(server, visit):
    ann, bob = await server.player("Ann"), await server.player("Bob")
    code = (await ann.get("race_create", variant="grandfather-strict"))["code"]
    await bob.get("race_join", code=code)
    own, rivals = (racer["game"] for racer in (await ann.get("race_start", code=code, round=0))["players"])
    await server.advance(seconds=6)
    await ann.get("resign", game=own)
    retry = (await ann.get("retry", game=own, index=0))["game"]
    phone = await Phone.of(ann, visit, server.http_url)
    await phone.open(f"game/{retry}")
    await phone.is_at_version(0)
    async with waiting_for("the hint to be refused"):
        while "until everyone has finished it" not in await phone.message.text_content():
            await phone.page.keyboard.press("h")
    await expect(phone.button("Hint")).to_have_count(0)
    await bob.get("resign", game=rivals)
    assert (await ann.get("game_facts", game=retry))["hints"]


async def test_an_open_review_gains_its_better_moves_when_the_day_closes(server, visit):
    ann = await server.player("Ann")
    log = hasty_log("grandfather", server.daily("grandfather").cards, ["draw"] * 16)
    game = (await ann.play(await ann.daily("grandfather"), log))["game"]
    phone = await Phone.of(ann, visit, server.http_url)
    await phone.open(f"review/{game}")
    await expect(phone.page.locator(".chart")).to_be_visible()
    await expect(phone.button("Show better")).to_have_count(0)
    await server.advance(hours=14)
    await expect(phone.button("Show better")).to_be_visible()
