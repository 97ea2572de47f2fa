"""Races and clubs."""

import pytest
from playwright.async_api import expect

from fairdeal_client import Client

pytestmark = pytest.mark.asyncio(loop_scope="module")


def useful_move(game) -> str:
    """Always taking one wins the strict game."""
    return next(move for move in game.legal if not (move.startswith("t") and "-e" in move))


@pytest.mark.main_path
async def test_racing_a_python_client(server, ann):
    await ann.link("Events").click()
    await ann.link("Races").click()
    await ann.page.get_by_role("combobox", name="Game").select_option("grandfather-strict")
    await ann.page.get_by_role("combobox", name="Level").select_option("easy")
    await ann.submit("Make room", {"Time limit in minutes": "5"})
    await expect(ann.page.get_by_text("easy · 5 minutes")).to_be_visible()
    code = await ann.page.locator(".code").text_content()
    assert ann.page.url.endswith(f"#/race/{code}")

    async with Client(server.url) as bob:
        await bob.register("Bob")
        async with bob.race_join(code) as rooms:
            await expect(ann.heading).to_have_text("Ready to start")
            await ann.button("Start the race").click()
            await expect(ann.heading).to_have_text("Get ready")
            await expect(ann.page.locator(".card")).to_have_count(0)
            await server.advance(seconds=6)
            await ann.is_at_version(0)

            room = await anext(room async for room in rooms if room.state == "running")
            game = await bob.resume(next(racer.game for racer in room.players if racer.name == "Bob"))
            assert await ann.tableau() == [list(pile) for pile in game.tableau]
            line = []
            for _ in range(2):
                line.append(useful_move(game))
                game = await bob.move(game, line[-1])
            await ann.click_through(line)
            await anext(room async for room in rooms if all(racer.moves == 2 for racer in room.players))
            await ann.page.reload()
            await ann.is_at_version(2)

            while game.status == "playing":
                game = await bob.move(game, useful_move(game))
            await expect(ann.page.locator(".rivals li")).to_contain_text(["Bobwon", "Ann"])
            assert await ann.accessibility_faults() == []
            await ann.page.keyboard.type("x")
            await ann.button("Resign").click()
            await expect(ann.heading).to_have_text("Bob won the race")

            await ann.button("Start round 2").click()
            await expect(ann.heading).to_have_text("Get ready")
            await server.advance(seconds=6)
            await ann.is_at_version(0)


async def test_a_club_from_its_link_to_its_board(server, ann, visit):
    await (await server.player("Stranger")).win("vineyard")
    await ann.open("account")
    await ann.link("Your clubs").click()
    await ann.submit("Make club", {"Club name": "<i>Lunch"})
    await expect(ann.heading).to_have_text("<i>Lunch")
    code = await ann.page.locator(".code").text_content()
    await ann.button("QR code").click()
    await expect(ann.page.get_by_role("dialog").get_by_role("img", name="QR code")).to_be_visible()
    await ann.button("Close").click()

    bob = await visit(server.http_url, f"join/{code}")
    await bob.register("Bob")
    await bob.sees("2 members")
    await expect(bob.button("Change code")).to_have_count(0)
    await bob.link("Today's board").click()
    await bob.sees("No results yet")
    await bob.page.get_by_role("combobox").select_option(label="Everyone")
    await bob.sees("Stranger")

    await ann.page.reload()
    for verb in "Remove", "Change code":
        await ann.button(verb).click()
        await ann.page.get_by_role("dialog").get_by_role("button", name=verb).click()
        await expect(ann.page.get_by_role("heading", name="1 member")).to_be_visible()
    await expect(ann.page.locator(".code")).not_to_have_text(code)

    await bob.open("clubs")
    await bob.submit("Join", {"Club code": code})
    await expect(bob.page.get_by_role("alert")).to_contain_text("code")
    await bob.submit("Join", {"Club code": f"{ann.address}#/join/{await ann.page.locator('.code').text_content()}"})
    await bob.button("Leave").click()
    await bob.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    await bob.sees("You aren't in a club yet")
