"""The page says what is so."""

import pytest
from playwright.async_api import expect

from fairdeal_server.settings import Limits
from tests.support.races import begin, resign
from tests.support.tournaments import running_tournament, use_known_deals

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def as_socket(server, visitor):
    """Another connection of the player at this browser."""
    player = await server.visitor()
    await player.get("login", token=await visitor.page.evaluate("localStorage.getItem('fairdeal:/:token')"))
    return player


async def test_the_share_text_follows_the_rank_and_a_finished_game_has_no_deadline(server, ann):
    await ann.start_daily("vineyard")
    await ann.button("Resign").click()
    await ann.page.locator("dialog .danger").click()
    await ann.button("Copy result").click()
    await ann.sees("#1 of 1")
    await expect(ann.page.locator(".heading")).not_to_contain_text("finish by")
    await (await server.player("Bob")).win()
    await ann.sees("Rank 2 of 2")
    await ann.page.keyboard.press("c")
    await expect(ann.page.locator(".result pre")).to_contain_text("#2 of 2")


async def test_yesterdays_open_game_comes_first_however_many_are_newer(server, ann):
    socket = await as_socket(server, ann)
    await socket.daily()
    for number in range(1, 10):
        await socket.get("start", variant="grandfather", deal=number)
    await server.advance(hours=12, minutes=5)
    await expect(ann.page.locator(".title + .warning")).to_contain_text("is still open. Finish it by")


async def test_the_day_tab_leads_to_today_or_else_the_nearest_board(server, ann):
    await server.advance(days=4)
    for route, date in (("month/2026-12-01", "29 Dec"), ("week/2026-12-28", "29 Dec"), ("week/2026-12-21", "25 Dec")):
        await ann.open(f"season/vineyard/{route}")
        await expect(ann.heading).to_contain_text(", by ")
        await ann.link("Day").click()
        await expect(ann.heading).to_contain_text(f"Vineyard, {date}")


async def test_a_clubs_tournament_tells_a_stranger_at_once_and_an_answer_to_a_challenge_is_told(server, ann, visit):
    use_known_deals(server)
    bob = await server.player("Bob")
    code = await running_tournament(server, bob, club=(await bob.get("club_create", name="Attic"))["club"])
    for visitor in (ann, await visit(server.http_url)):
        await visitor.open(f"tournament/{code}")
        await visitor.sees("Only members of the club Attic")
    await ann.open("challenge/Bob")
    await ann.button("Send challenge").click()
    await ann.sees("Not accepted yet")
    await bob.get("tournament_join", code=ann.page.url.rpartition("/")[2])
    await ann.sees("Bob accepted your challenge")


async def test_past_the_limit_of_subscriptions_the_page_still_keeps_up(server, visit):
    await server.restart(rate_limits=True, limits=Limits(subscriptions_per_connection=1))
    reader = await visit(server.http_url, "board/vineyard")
    await reader.sees("No results yet")
    await (await server.player("Bob")).lose()
    await reader.sees("Bob")


async def test_a_par_line_opens_by_itself_marks_its_moves_and_leads_back(server, ann):
    await ann.open("solution/vineyard/2026-12-25")
    await expect(ann.heading).to_have_text("Secret for now")
    await server.advance(hours=13)
    await expect(ann.link("Back to the board")).to_be_visible()
    await expect(ann.page.locator(".table .target").first).to_be_attached()


async def test_a_password_can_be_shown_and_a_deal_without_a_move_is_not_offered_again(server, ann):
    await ann.open("account")
    await ann.button("Show").click()
    await expect(ann.page.get_by_label("New password")).to_have_attribute("type", "text")
    game = (await (await as_socket(server, ann)).get("start", variant="vineyard", deal=46))["game"]
    await ann.open(f"replay/{game}")
    await expect(ann.link("Review")).to_be_visible()
    await expect(ann.page.locator(".retry")).to_be_hidden()


async def test_high_contrast_keeps_what_is_marked_and_names_and_cards_are_not_translated(server, visit):
    ann = await visit(server.http_url, name="Ann", forced_colors="active")
    await (await as_socket(server, ann)).lose()
    await expect(ann.page.locator(".card").first).to_have_attribute("translate", "no")
    await ann.open("board/vineyard")
    for marked in ("tr.mine", ".tabs [aria-current]"):
        await expect(ann.page.locator(marked).first).to_have_css("outline-style", "solid")
    await expect(ann.page.locator("tr.mine bdi")).to_have_attribute("translate", "no")


async def test_a_watched_race_leads_back_to_its_room(server, ann):
    bob = await server.player("Bob")
    room = await bob.get("race_create", variant="grandfather")
    phone = await as_socket(server, ann)
    phone.name = "Ann"
    await phone.get("race_join", code=room["code"])
    race = await begin(server, bob, room)
    for racer in (bob, phone):
        await resign(racer, race)
    await ann.open(f"race/{room['code']}")
    await ann.link("Replay").click()
    await ann.link("Back to the room").click()
    await expect(ann.link("Replay")).to_be_visible()


async def test_a_browser_that_knows_no_time_zone_can_make_a_tournament(server, ann):
    use_known_deals(server)
    await ann.page.add_init_script(
        "Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: 'Etc/Unknown' })"
    )
    await ann.open("tournaments")
    await ann.page.reload()
    await ann.submit("Make tournament", {"Name": "Cup"})
    await expect(ann.heading).to_have_text("Cup")
