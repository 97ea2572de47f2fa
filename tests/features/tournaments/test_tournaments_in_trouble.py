"""Tournaments beside damage, wrong guesses and wrong clocks."""

import pytest

from fairdeal_server.features.games.feature import Games
from fairdeal_server.features.tournaments.feature import Tournaments
from fairdeal_server.settings import Limits
from fairdeal_server.solver.pool import SolverFailed
from tests.support.damage import alter
from tests.support.tournaments import get_ready, line_of, lose_deal, running_tournament, use_known_deals


async def test_check_replays_their_games_and_recounts_their_tables(server, ann, bob, organiser):
    code = await running_tournament(server, ann, bob)
    game = await lose_deal(ann, code, 0, after=30)
    await ann.get("retry", game=game["game"], index=2)
    await organiser.does("results", "void", (await lose_deal(bob, code, 0, after=30))["game"])
    await bob.get("tournament_play", code=code, index=1)
    assert await organiser.does("check", "--set-aside") == "Nothing differs.\n"
    alter(server, "UPDATE tournament_entrants SET points = 999 WHERE player_id = 2")
    outcome = await organiser.run("check")
    assert outcome.stdout.startswith(f"Bob's row in tournament {code} doesn't match their games\nFAILED: 1 diff")


async def test_a_neighbours_wrong_guesses_keep_no_entrant_from_playing(start_server):
    server = await start_server(rate_limits=True, limits=Limits(wrong_guesses_per_address=2))
    use_known_deals(server)
    ann, stranger = await server.player("Ann"), await server.player("Cy")
    code = await running_tournament(server, ann)
    tries = [await stranger.refused("tournament", code=typed) for typed in ("A", "B", "C", code)]
    assert tries == ["not_found", "not_found", "rate_limited", "rate_limited"]
    assert (await ann.get("tournament_play", code=code, index=0))["status"] == "playing"
    assert (await ann.get("tournament", code=code))["state"] == "running"


async def test_a_damaged_deal_holds_up_no_other_tournament(server, ann, bob):
    async def fail(variant, seed, level):
        raise SolverFailed("not yet")

    server.app.context.solver.choose_deal = fail
    await ann.get("tournament_create", name="Damaged", deals=["vineyard"], minutes=60)
    alter(server, "UPDATE deals SET seed = 'not hex' WHERE date IS NULL")
    sound = {"name": "Sound", "deals": ["vineyard"] * 3, "minutes": 60}
    codes = [(await maker.get("tournament_create", **sound))["code"] for maker in (ann, bob)]
    use_known_deals(server)
    with pytest.raises(ExceptionGroup):
        await get_ready(server)
    await server.advance()
    assert [(await bob.get("tournament", code=code))["state"] for code in codes] == ["running"] * 2


async def test_a_club_that_loses_its_last_member_opens_its_tournament_to_nobody(server, ann, bob):
    club = await ann.get("club_create", name="Office")
    code = await running_tournament(server, ann, club=club["club"])
    await ann.get("club_leave", club=club["club"])
    assert await bob.refused("tournament_join", code=code) == "forbidden"
    assert await bob.refused("club_join", code=club["code"]) == "not_found"
    await lose_deal(ann, code, 0)
    await server.advance(minutes=60)
    assert (await bob.get("tournament", code=code))["club_name"] is None


@pytest.mark.parametrize(
    ("start", "next_start"), [(None, "2027-01-01T12:00:00Z"), ("2027-12-25T12:00Z", "2026-12-26T12:00:00Z")]
)
async def test_next_weeks_comes_back_from_a_false_time(server, ann, start, next_start):
    await server.step_clock(days=365)
    code = await running_tournament(server, ann, weekly=True, starts_at=start)
    await server.step_clock(days=-365)
    following = (await ann.get("tournament", code=code))["next"]
    assert (await ann.get("tournament", code=following))["starts_at"] == next_start


async def test_a_game_begun_just_after_the_server_slept_is_not_charged_the_sleep(server, ann):
    code = await running_tournament(server, ann, minutes=24 * 60)
    await server.step_clock(hours=3)
    game = await ann.get("tournament_play", code=code, index=0)
    await server.advance(minutes=11)
    assert (await ann.get("resume", game=game["game"]))["elapsed_ms"] == 11 * 60_000


@pytest.mark.parametrize("first", ["a move", "timeouts", "the schedule"])
async def test_setting_the_time_back_costs_a_game_in_play_nothing(server, ann, organiser, shared_clock, first):
    await server.step_clock(days=365)
    await server.advance(minutes=11)
    code, unplayed = await running_tournament(server, ann), await running_tournament(server, ann)
    game = await ann.get("tournament_play", code=code, index=0)
    await server.step_clock(days=-365)
    await server.app.chores.stop()  # as in the moment before the server hears of the command
    server.clock.advance(seconds=20)
    await organiser.does("days", "withdraw", "--force")
    if feature := {"timeouts": server.app.features[Games], "the schedule": server.app.features[Tournaments]}.get(first):
        await feature.chores[0].work()
    assert (await ann.play(game, line_of("vineyard")[:1]))["elapsed_ms"] == 20_000
    assert (await ann.get("tournament", code=unplayed))["state"] == "running"


async def test_a_game_finished_under_a_false_time_stays_inside_its_window(server, ann):
    await server.step_clock(days=365)
    code = await running_tournament(server, ann)
    await lose_deal(ann, code, 0)
    await server.step_clock(days=-365)
    await server.advance(minutes=60)
    archive = await ann.get("tournament_archive", code=code, index=0)
    assert archive["games"][0]["started_at"] == archive["opens_at"] == "2026-12-25T12:00:00Z"
