"""The questions that come before a game. Each gives the game, or None if the player backs out."""

import random
import re
from contextlib import suppress
from functools import partial

from textual.content import Content

from fairdeal_client.errors import FairdealError, Refused
from fairdeal_client.tui.dialogs import Choice, Field, Form, numbered
from fairdeal_client.tui.menu import Item
from fairdeal_client.tui.page import Page
from fairdeal_client.tui.pages.rules import help_page
from fairdeal_client.wording import REST_DAY, day_name, dotted, local_time, par_and_careful
from fairdeal_protocol import ErrorCode
from fairdeal_protocol.replies import Game, Today
from fairdeal_protocol.rows import DailyDeal

_CLASSIC_DEALS = 32_000


async def choose_variant(page: Page, heading: str) -> str | None:
    variants = [(info.title, info.variant) for info in page.session.about.variants]
    return await page.ask(Choice(heading, "Which game?", numbered(variants)))


async def choose_practice(page: Page, variant: str) -> Game | None:
    levels = [Item(level.title(), level, level[0]) for level in ("easy", "medium", "hard")]
    text = "Easy, medium and hard deals can all be won. Practice counts for nothing, and has hints."
    heading = f"Practice: {page.session.title(variant)}"
    items = [*levels, Item("A deal by its number", "number", "n")]
    if not (level := await page.ask(Choice(heading, text, items, start_at=page.session.settings.preferences.level))):
        return None
    if level != "number":
        with suppress(FairdealError):  # no reason to keep anyone from playing
            page.session.settings.choose("level", level)
        return await page.client.start(variant, level)
    text = "A number from 1 to 2147483647. Not every numbered deal can be won."
    return await page.ask(Form(heading, text, [Field("Deal")], partial(_start_number, page, variant)))


async def choose_daily(page: Page, today: Today, deal: DailyDeal) -> Game | None:
    if deal.mine:
        return await page.client.resume(deal.mine.game)
    text = Content.assemble(
        (dotted(day_name(today.date), deal.difficulty, par_and_careful(deal.par, deal.careful)), "$muted"),
        ("\n\nThis is your one ranked attempt at this deal.\n", "bold"),
        f"{REST_DAY}\n" if today.rest_day else "",
        "The clock starts when you see the cards, and doesn't pause. The fewest moves win, and time breaks ties.\n",
        "An undo costs a move." if today.undo else "There is no undo.",
        f" The day closes {local_time(today.closes_at)}.",
    )
    items = [
        Item("Start the ranked game", "start", "s"),
        Item("Warm up on a practice deal first", "warm up", "w"),
        Item("Read the keys and the rules", "rules", "?"),
    ]
    while (answer := await page.ask(Choice(deal.title, text, items))) == "rules":
        await page.ask(help_page(page.session, deal.variant))
    if answer == "start":
        return await page.client.start(deal.variant, today.date, ranked=True)
    return await _warm_up(page, deal.variant) if answer else None


async def _warm_up(page: Page, variant: str) -> Game:
    try:
        return await page.client.start(variant, "easy")
    except Refused as refusal:
        if refusal.code not in (ErrorCode.BAD_REQUEST, ErrorCode.NOT_FOUND):
            raise
        return await page.client.start(variant, random.randint(1, _CLASSIC_DEALS))  # it has no graded deals


async def _start_number(page: Page, variant: str, typed: str) -> Game:
    digits = re.sub(r"[ ,.'_](?=\d{3}\b)", "", typed.strip().lstrip("#"))
    if not digits.isdecimal() or len(digits) > 10:
        raise FairdealError("Type a whole number, such as 617")
    return await page.client.start(variant, int(digits))
