import sqlite3
from contextlib import closing

import pytest

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.features.dailies import days
from fairdeal_server.features.webhooks.digests import digest
from tests.support import stored_schemas
from tests.support.league import hall_of_fame, lost_with, score
from tests.support.server import Clock


async def points_of(player, game):
    return (await player.get("outcome", game=game["game"]))["points"]


@pytest.mark.parametrize(("variant", "points"), [("vineyard", 96), ("grandfather", 84), ("grandfather-strict", 96)])
async def test_each_move_over_par_costs_the_games_step(start_server, variant, points):
    ann = await (await start_server(variants=(variant,))).player("Ann")
    assert await points_of(ann, await ann.win(variant, wasted=2)) == points


@pytest.mark.parametrize(
    ("rest_days", "week", "month"),
    [((), 4, 16), (("sat", "sun"), 3, 12), (("mon", "tue", "wed", "thu", "fri", "sat"), 1, 3)],
)
async def test_just_over_half_of_the_days_count(start_server, rest_days, week, month):
    visitor = await (await start_server(rest_days=rest_days)).visitor()
    seasons = [await visitor.get("season", variant="overall", period=period) for period in ("week", "month", "year")]
    assert [season["counted_days"] for season in seasons] == [week, month, None]
    assert (seasons[2]["first"], seasons[2]["last"]) == ("2025-12-29", "2027-01-03")


async def test_an_upgrade_in_mid_week_changes_no_table(start_server, elsewhere):
    stored_schemas.install("0019", elsewhere.data_dir, elsewhere.database)
    place = {"data_dir": elsewhere.data_dir, "database": elsewhere.database}
    clock = Clock()
    clock.ms = stored_schemas.expectations("0019")[0]["now_ms"]
    server = await start_server(clock=clock, variants=tuple(VARIANTS), **place)
    ann = await server.player("Newcomer")
    await elsewhere.does("days", "restore", "2026-12-26")
    await server.app.catch_up()

    async def season(period):
        return await ann.get("season", variant="overall", period=period)

    assert [(await season(period))["counted_days"] for period in ("week", "month")] == [6, 27]
    assert (await season("year"))["rows"] == (await season("all"))["rows"] != []
    assert await points_of(ann, await ann.win("grandfather", wasted=2)) == 96
    leader = (await season("week"))["rows"][0]
    await server.advance(days=1)
    assert await points_of(ann, await ann.lose("grandfather")) == 0
    assert {deal["variant"]: deal["step"] for deal in (await ann.get("today"))["deals"]}["grandfather"] == 4
    await server.advance(days=1)
    assert [(await season(period))["counted_days"] for period in ("week", "month")] == [4, 27]
    assert (await hall_of_fame(ann))[0][3] == [leader["name"]]
    await server.advance(days=4)
    assert (await season("month"))["counted_days"] == 16
    assert await elsewhere.does("check") == "Nothing differs.\n"


async def test_a_result_says_which_personal_bests_it_set(server, ann):
    bests = []
    for over_par, minutes in ((9, 10), (5, 12), (5, 8), (2, 5), (2, 5)):
        game = (await score(server, {"Ann": over_par}, time_ms=60_000 * minutes))["Ann"]
        bests.append((await ann.get("outcome", game=game))["bests"])
        await server.advance(days=1)
    assert bests == [[], ["closest_to_par"], ["fastest"], ["closest_to_par", "fastest"], []]
    assert (await ann.get("outcome", game=(await score(server, {"Ann": lost_with(0)}))["Ann"]))["bests"] == []
    record = (await ann.get("profile"))["records"][0]
    assert (record["best_over_par"], record["fastest_ms"]) == (2, 300_000)


async def test_periods_that_closed_before_the_upgrade_get_champions_that_no_chat_hears_of(start_server, tmp_path):
    stored_schemas.install("0019", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/fairdeal.db")) as old, old:
        old.execute("UPDATE days SET closed = 1")
        old.execute(
            "INSERT INTO days (date, opens_ms, ends_ms, closes_ms, undo, closed, annulled) "
            "VALUES ('2026-12-28', 1798416000000, 1798502400000, 1798506000000, 1, 0, 0)"
        )
    server = await start_server(clock=Clock("2026-12-28T12:00:00Z"), database="")
    viewer = await server.visitor()
    leader = (await viewer.get("season", variant="overall", date="2026-12-25"))["rows"][0]
    assert await hall_of_fame(viewer) == [("week", "2026-12-21", None, [leader["name"]], leader["points"])]
    await server.advance(days=1)
    with server.database.reading() as connection:
        assert [digest(connection, day, None).titles for day in days.newest_first(connection, 4, 0)] == [[]] * 4
