"""The overall table, its chart, saving tables, rest days and yesterday's winners."""

import csv
import io

import pytest
from playwright.async_api import expect

from fairdeal_client import Client
from fairdeal_protocol.csv_tables import boards_csv, season_csv

pytestmark = pytest.mark.asyncio(loop_scope="module")

NAMES = ("=1+1", "@x", 'Zoë "李", jr')


async def saved(visitor):
    async with visitor.page.expect_download() as download:
        await visitor.button("Save as CSV").click()
    return (await (await download.value).path()).read_bytes()


async def test_from_a_rest_day_to_the_overall_table_and_its_files(server, visit, monkeypatch):
    await server.restart(rest_days=("sat", "sun"))
    players = [await server.player(name) for name in NAMES]
    for wasted, player in enumerate(players):
        await player.win(wasted=wasted)
    await players[2].win("grandfather")
    await server.advance(days=1)
    ann = await visit(server.http_url, name="Ann", viewport={"width": 320, "height": 640})
    await ann.sees("This is a rest day")
    await expect(ann.page.locator(".winners p")).to_contain_text([f"Vineyard: {NAMES[0]} in", NAMES[2]])

    await ann.link("Boards").click()
    await expect(ann.heading).to_have_text("Overall, by week")
    await expect(ann.page.locator("td[data-column=Total]")).to_have_text(["196", "100", "98"])
    await expect(ann.page.locator(".line-chart li b")).to_have_text(["196 points", "100 points", "98 points"])
    assert await ann.page.evaluate("document.documentElement.scrollWidth") <= 320

    monkeypatch.setattr("fairdeal_server.core.user_input.LARGEST_PAGE", 2)
    season = await saved(ann)
    await ann.open("board/vineyard/2026-12-25")
    await expect(ann.heading).to_contain_text("Vineyard")
    board = await saved(ann)
    monkeypatch.undo()
    async with Client(server.url) as client:
        assert season == season_csv(await client.season("overall")).encode("utf-8-sig")
        assert board == boards_csv([await client.board("vineyard", "2026-12-25")]).encode("utf-8-sig")
    names = [row["name"] for row in csv.DictReader(io.StringIO(board.decode("utf-8-sig")))]
    assert names == ["'=1+1", "'@x", NAMES[2]]

    await ann.start_daily("vineyard")
    await ann.page.keyboard.type("x")
    await ann.button("Resign").click()
    await ann.sees("Rank 1 of 1 · a rest day, so no points")
    await ann.link("Leaderboard").click()
    await ann.sees("This is a rest day")
    await expect(ann.page.locator("th[data-column=Points]")).to_have_count(0)
