from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from fairdeal_rules.shuffles import daily_seed, seeded_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.features.dailies import days
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.play.game import Game
from tests.support.server import Clock
from tests.support.tournaments import use_known_deals


async def test_a_game_begun_at_2359_counts_for_its_day_while_the_next_is_playable(server, ann, bob):
    await server.advance(hours=11, minutes=59)
    late, line = await ann.daily(), server.line("vineyard")
    assert late["closes_at"] == "2026-12-26T01:00:00Z"
    await server.advance(minutes=2)
    assert (await ann.get("today"))["date"] == "2026-12-26"
    new = await ann.daily()
    assert new["ranked"]
    assert new["tableau"] != late["tableau"]
    assert (await ann.get("start", variant="vineyard", deal="2026-12-25"))["game"] == late["game"]
    assert await bob.refused("start", variant="vineyard", deal="2026-12-25") == "locked"
    await ann.play(late, line)
    assert (await ann.get("board", variant="vineyard", date="2026-12-25"))["me"]["time_ms"] == 120_000
    assert (await ann.get("board", variant="vineyard"))["total"] == 0


async def test_a_start_resent_across_midnight_spends_no_second_attempt(server, ann):
    await server.advance(hours=11, minutes=59)
    game = await ann.get("start", variant="vineyard", deal="daily", key="key")
    await server.advance(minutes=2)
    assert (await ann.get("start", variant="vineyard", deal="daily", key="key"))["game"] == game["game"]


async def test_what_is_unfinished_at_closing_is_lost(server, ann, bob):
    game = await ann.play(await ann.daily(), server.line("vineyard")[:2])
    await server.advance(hours=13, milliseconds=-1)
    assert not (await ann.get("board", variant="vineyard", date="2026-12-25"))["closed"]
    await server.advance(milliseconds=1)
    board = await ann.get("board", variant="vineyard", date="2026-12-25")
    assert (board["closed"], board["playing"], board["me"]["status"], board["me"]["home"]) == (True, 0, "lost", 2)
    assert (await ann.move(game, game["legal"][0]))["code"] == "game_over"
    assert not (await bob.get("start", variant="vineyard", deal="2026/12/25"))["ranked"]


async def test_a_move_after_the_closing_time_is_refused_before_any_chore_has_run(server, ann):
    game = await ann.daily()
    await server.app.stop_chores()
    server.clock.advance(hours=13)
    assert (await ann.move(game, game["legal"][0]))["code"] == "game_over"
    assert (await ann.get("resume", game=game["game"]))["ending"] == "timeout"


async def test_a_server_that_was_off_for_a_week_closes_its_day_and_opens_today(server, ann):
    await ann.daily()
    await server.stop()
    await server.advance(days=7)
    ann = await (await server.start()).again(ann)
    await server.advance(minutes=10)
    assert [(day["date"], day["closed"]) for day in (await ann.get("days"))["rows"]] == [
        ("2027-01-01", False),
        ("2026-12-25", True),
    ]
    assert (await ann.get("board", variant="vineyard", date="2026-12-25"))["me"]["time_ms"] == 13 * 3_600_000
    assert await ann.refused("start", variant="vineyard", deal="2026-12-26") == "not_found"


@pytest.mark.parametrize(
    ("zone", "midnight", "date", "hours"),
    [
        ("Europe/Oslo", "2027-03-27T23:00:00Z", "2027-03-28", 23),
        ("Europe/Oslo", "2027-10-30T22:00:00Z", "2027-10-31", 25),
        ("America/Havana", "2027-03-14T05:00:00Z", "2027-03-14", 23),  # this day has no 00:00
    ],
)
async def test_days_of_23_and_25_hours(start_server, zone, midnight, date, hours):
    server = await start_server(time_zone=zone, clock=Clock(midnight))
    visitor = await server.visitor()
    today = await visitor.get("today")
    ends, closes = (datetime.fromisoformat(today[field]) for field in ("ends_at", "closes_at"))
    assert (ends - datetime.fromisoformat(midnight), closes - ends) == (timedelta(hours=hours), timedelta(hours=1))
    await server.advance(hours=hours, seconds=-1)
    assert (await visitor.get("today"))["date"] == date
    await server.advance(seconds=1)
    assert (await visitor.get("today"))["date"] > date


@pytest.mark.parametrize(
    "zones", [("Pacific/Pago_Pago", "Pacific/Kiritimati"), ("Pacific/Kiritimati", "Pacific/Pago_Pago")]
)
async def test_changing_the_time_zone_neither_repeats_nor_skips_a_daily(start_server, zones):
    server = await start_server(time_zone=zones[0])
    before = await (await server.visitor()).get("today")
    await server.restart(time_zone=zones[1])
    visitor, dates = await server.visitor(), []
    assert (await visitor.get("today"))["ends_at"] == before["ends_at"]
    for _ in range(20):
        dates.append(datetime.fromisoformat((await visitor.get("today"))["date"]))
        await server.advance(hours=6)
    assert {(later - earlier).days for earlier, later in pairwise(dates)} == {0, 1}
    assert (await visitor.get("today"))["ends_at"][11:16] == ("10:00" if "Kiri" in zones[1] else "11:00")


async def test_undo_is_fixed_for_a_day_once_it_opens(server):
    await server.restart(undo=False)
    for name, can_undo in (("Ann", True), ("Bob", False)):
        player = await server.player(name)
        game = await player.play(await player.daily(), server.line("vineyard")[:1])
        assert game["can_undo"] == (await player.get("today"))["undo"] == can_undo
        await server.advance(days=1)


async def test_the_organiser_chooses_the_variants(server):
    await server.restart(variants=("grandfather-strict",))
    await server.advance(days=1)
    rows = (await (await server.visitor()).get("days"))["rows"]
    assert [[deal["variant"] for deal in day["deals"]] for day in rows] == [
        ["grandfather-strict"],
        ["vineyard", "grandfather", "grandfather-strict"],
    ]


async def test_a_choice_of_games_applies_from_the_next_day_even_across_a_restart(start_server, organiser):
    async def dailies():
        await server.app.features[Dailies].prepare_ahead()
        await server.advance()
        return [deal["variant"] for deal in (await (await server.visitor()).get("today"))["deals"]]

    server = await start_server()
    use_known_deals(server)
    assert "from the next" in await organiser.does("settings", "set", "variants=Klondike, vineyard")
    await server.advance()
    assert await dailies() == ["vineyard", "grandfather"]
    await server.restart()
    use_known_deals(server)
    assert await dailies() == ["vineyard", "grandfather"]
    await server.advance(days=1)
    assert await dailies() == ["vineyard", "klondike"]


async def test_a_game_that_a_flag_adds_gets_a_deal_for_the_open_day(start_server):
    server = await start_server(planted=False, variants=("grandfather",))
    await server.restart(variants=("grandfather", "grandfather-strict"), fixed_by={"variants": "the flag --set"})
    assert server.daily("grandfather-strict").line


async def test_real_dailies_come_from_the_secret_can_be_won_and_are_prepared_ahead(start_server):
    server = await start_server(planted=False, variants=("grandfather",), days_ahead=1)
    await server.app.features[Dailies].prepare_ahead()
    daily = server.daily("grandfather")
    with server.database.writing() as connection:
        assert daily.seed == daily_seed(days.secret(connection), "grandfather", "2026-12-25")
        assert days.prepared_levels(connection, "2026-12-26").keys() == {"grandfather"}
    assert daily.cards == seeded_deal(daily.seed, daily.candidate)
    assert Game.deal(VARIANTS["grandfather"], daily.cards).replay(daily.line).status == "won"
    await server.restart()
    assert server.daily("grandfather") == daily
    assert await (await server.visitor()).refused("board", variant="grandfather", date="2026-12-26") == "not_found"
