"""A tournament's result is right, and stays as it was decided."""

import pytest

from tests.support.tournaments import get_ready, lose_deal, running_tournament, win_deal

GONE = "Someone whose account is gone"


async def table(viewer, code):
    return [(row["rank"], row["name"]) for row in (await viewer.get("tournament", code=code))["rows"]]


async def accepted_challenge(server, maker, opponent):
    code = (await maker.get("challenge", name=opponent.name, deals=["vineyard"]))["code"]
    await opponent.get("tournament_join", code=code)
    await get_ready(server)
    return code


async def test_a_winner_who_deletes_their_account_keeps_the_top_step(server, ann, bob):
    code, challenge = await running_tournament(server, ann, bob), await accepted_challenge(server, ann, bob)
    for each in (code, challenge):
        await win_deal(ann, each, 0)
        await win_deal(bob, each, 0, wasted=1)
    await server.advance(hours=2)
    await ann.get("delete_account", name="Ann")
    await server.advance()
    assert await table(bob, code) == await table(bob, challenge) == [(1, GONE), (2, "Bob")]
    assert (await bob.get("honours", name="Bob"))["wins"] == []
    assert f"🥇 {GONE}" in (await bob.get("tournament_share", code=code))["text"]


async def test_whoever_played_ranks_above_whoever_did_not_and_without_points_nobody_wins(server, ann, bob):
    code, challenge = await running_tournament(server, bob, ann), await accepted_challenge(server, ann, bob)
    for each in (code, challenge):
        await lose_deal(ann, each, 0, after=1)
    await server.advance(days=8)
    assert await table(ann, code) == await table(ann, challenge) == [(1, "Ann"), (2, "Bob")]
    honours = await bob.get("honours", name="Ann")
    assert (honours["wins"], honours["challenges"]) == ([], {"won": 0, "drawn": 1, "lost": 0})


async def test_a_weekly_one_outlasts_an_empty_week_and_leads_everyone_to_the_present_one(server, ann, bob):
    first = week = await running_tournament(server, ann, bob, weekly=True)
    for is_played in (False, True, False, False):
        if is_played:
            await lose_deal(ann, week, 0)
        await get_ready(server)
        await server.advance(days=7)
        week = (await ann.get("tournament", code=week))["next"]
    shown = await bob.get("tournament", code=first)
    assert (shown["present"], shown["why_stopped"]) == (week, None)
    assert week in [row["code"] for row in (await bob.get("tournaments"))["rows"]]
    joined = await (await server.player("Cy")).get("tournament_join", code=first)
    assert (joined["code"], joined["state"]) == (week, "running")


async def test_a_challenge_says_what_happened_and_a_withdrawn_one_can_be_sent_again(ann, bob):
    for canceller, why in ((ann, "withdrawn"), (bob, "declined")):
        code = (await ann.get("challenge", name="Bob", deals=["vineyard"]))["code"]
        assert (await canceller.get("tournament_cancel", code=code))["why_cancelled"] == why
    assert "Bob declined your last" in (await ann.ask("challenge", name="Bob", deals=["vineyard"]))["message"]


async def test_what_a_false_clock_ended_comes_back_unless_its_cards_were_seen(server, organiser, shared_clock, ann):
    tomorrow = await running_tournament(server, ann, name="Tomorrow", starts_at="2026-12-26T15:00", weekly=True)
    played = await running_tournament(server, ann, name="Played", minutes=600)
    await lose_deal(ann, played, 0)
    await server.step_clock(days=3)
    await server.advance(minutes=11)
    await server.advance()
    assert (await ann.get("tournament", code=tomorrow))["why_cancelled"] == "missed"
    await server.step_clock(days=-3)
    said = await organiser.does("days", "withdraw", "--force")
    assert "Tomorrow is back as it was planned" in said
    assert "Played started or ended too early" in said
    await server.advance()
    await server.advance(hours=27)
    shown = await ann.get("tournament", code=tomorrow)
    assert (shown["state"], shown["cancelled"]) == ("running", False)
    assert (await ann.get("tournament", code=shown["next"]))["starts_at"] == "2027-01-02T15:00:00Z"
    assert (await ann.get("tournament", code=played))["state"] == "finished"


@pytest.mark.parametrize(("zone", "start"), [("Etc/Unknown", "15:00"), ("GMT+2", "13:00")])
async def test_a_zone_is_read_as_it_is_meant(ann, zone, start):
    asked = {"name": "Cup", "deals": ["vineyard"], "minutes": 60, "starts_at": "2026-12-26T15:00"}
    assert (await ann.get("tournament_create", **asked, time_zone=zone))["starts_at"] == f"2026-12-26T{start}:00Z"
    assert await ann.refused("tournament_create", **asked, time_zone="a/" * 300) == "bad_request"
