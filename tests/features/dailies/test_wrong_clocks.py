"""A clock that jumps, comes back, steps back, or differs between nodes."""

import logging

import msgspec
import pytest

from fairdeal_client import Client
from fairdeal_client.saved.downloads import broken_commitments, fetch_archive
from tests.support.commands import run_command
from tests.support.server import Clock
from tests.support.tables import board, season

TODAY = {"variant": "vineyard", "date": "2026-12-25"}


def troubles(server):
    return server.app.context.troubles.current


async def dates(player):
    return [(day["date"], day["closed"], day["annulled"]) for day in (await player.get("days"))["rows"]]


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_real_day_returns_with_its_games_and_secrets(server, ann, bob, restarts, caplog):
    async def step(**by):
        if restarts:
            await server.stop()
        await server.step_clock(**by)
        return [await (await server.start() if restarts and one is ann else server).again(one) for one in (ann, bob)]

    line, before = server.line("vineyard"), await ann.get("today")
    game = await ann.daily()
    await server.advance(seconds=60)
    player, rival = await step(days=365)
    assert (await player.get("today"))["date"] == "2027-12-25"
    assert [record.trouble for record in caplog.records if record.levelno == logging.WARNING] == ["clock"]
    await rival.win()
    false_game = await rival.daily("grandfather")
    await server.advance(minutes=9)
    game = await player.play(game, line[:2])
    assert await player.refused("solution", **TODAY) == await player.refused("archive", **TODAY) == "locked"

    player, rival = await step(days=-365)
    assert await dates(player) == [("2026-12-25", False, False)]
    assert [deal["commitment"] for deal in (await player.get("today"))["deals"]] == [
        deal["commitment"] for deal in before["deals"]
    ]
    assert await player.refused("solution", **TODAY) == "locked"
    assert (await player.play(game, line[2:]))["elapsed_ms"] == 600_000
    assert await board(rival) == [(1, "Ann")]
    assert await season(rival) == [("Ann", 100)]
    false_game = await rival.play(false_game, ["draw", "undo"])
    assert (false_game["ranked"], false_game["closes_at"], false_game["elapsed_ms"]) == (False, None, 540_000)
    assert (await rival.daily())["ranked"]
    assert troubles(server) == {}


async def test_a_laptop_that_slept_deals_at_once_and_closes_ten_minutes_later(server, ann):
    game = await ann.daily()
    await server.step_clock(hours=20)
    new = await ann.daily()
    assert (new["deal"], new["ranked"]) == ("2026-12-26", True)
    await server.advance(minutes=10, milliseconds=-1)
    assert (await ann.get("resume", game=game["game"]))["status"] == "playing"
    assert not (await ann.get("board", **TODAY))["closed"]
    await server.advance(milliseconds=1)
    assert (await ann.get("resume", game=game["game"]))["ending"] == "timeout"
    assert (await ann.get("board", **TODAY))["closed"]
    assert (await ann.get("resume", game=new["game"]))["elapsed_ms"] == 600_000
    assert troubles(server) == {}


async def test_a_race_begun_under_a_false_time_keeps_the_time_that_it_has_left(server, ann, bob):
    await server.step_clock(hours=3)
    code = (await ann.get("race_create", variant="grandfather", minutes=5))["code"]
    await bob.get("race_join", code=code)
    game = (await ann.get("race_start", code=code, round=0))["players"][0]["game"]
    await server.advance(seconds=65)
    await server.step_clock(hours=-3)
    resumed = await ann.get("resume", game=game)
    assert (resumed["elapsed_ms"], resumed["closes_at"]) == (60_000, "2026-12-25T12:05:05Z")
    await server.advance(minutes=4)
    assert (await ann.get("race_join", code=code))["state"] == "finished"


async def test_a_withdrawn_date_gets_new_cards_and_its_archive_lists_the_old_hash(start_server, tmp_path):
    server = await start_server(planted=False, variants=("grandfather-strict",))
    await server.step_clock(days=1)
    shown = server.daily("grandfather-strict")
    await server.step_clock(days=-1)
    await server.advance(days=1)
    assert server.daily("grandfather-strict").date == shown.date
    assert server.daily("grandfather-strict").cards != shown.cards
    await server.advance(hours=13)
    async with Client(server.url) as client:
        archive = await fetch_archive(client, shown.date, {shown.variant: shown.commitment})
    assert broken_commitments(archive) == []
    (tmp_path / "archive.json").write_bytes(msgspec.json.encode(archive))
    verified = run_command("verify", tmp_path / "archive.json", "--commitment", shown.commitment)
    assert verified.exit_code == 0
    assert f"withdrew the hash {shown.commitment}, which was kept" in verified.output
    assert run_command("verify", tmp_path / "archive.json", "--commitment", "0" * 64).exit_code == 1


@pytest.mark.parametrize("is_running", [True, False])
async def test_one_command_mends_a_wrong_clock_that_held(server, ann, bob, organiser, shared_clock, is_running):
    assert "nothing to withdraw" in await organiser.does("days", "withdraw")
    await ann.win()
    await server.step_clock(days=365)
    await server.advance(minutes=11)
    await bob.win()
    game = await ann.daily()
    await server.advance(minutes=2)
    await server.step_clock(days=-365)
    assert (await ann.get("today"))["date"] == "2027-12-25"
    assert "days withdraw" in await organiser.does("status")
    assert "--force" in await organiser.is_refused("days", "withdraw")
    if not is_running:
        await server.stop()
    said = await organiser.does("days", "withdraw", "--force")
    assert "2027-12-25 is withdrawn" in said
    assert "2026-12-25 closed too early" in said
    await (server.advance() if is_running else server.start())

    ann = await server.again(ann)
    assert await dates(ann) == [("2026-12-25", True, True)]
    assert await season(ann) == []
    resumed = await ann.get("resume", game=game["game"])
    assert (resumed["ranked"], resumed["elapsed_ms"]) == (False, 120_000)
    assert not (await ann.daily())["ranked"]
    await server.advance(days=1)
    assert (await ann.daily())["ranked"]
    assert troubles(server) == {}


async def test_the_command_refuses_while_a_server_still_has_the_wrong_clock(server, organiser, monkeypatch):
    monkeypatch.setattr("fairdeal_server.cli.organiser.wiring.system_clock", Clock())
    await server.step_clock(days=365)
    await server.advance(minutes=11)
    assert "Correct it first" in await organiser.is_refused("days", "withdraw", "--force")


@pytest.mark.parametrize("restarts", [False, True])
async def test_no_time_shrinks_when_the_clock_steps_back(server, ann, restarts):
    game = await ann.daily()
    await server.advance(seconds=72)
    if restarts:
        await server.stop()
    await server.step_clock(minutes=-10)
    ann = await (await server.start() if restarts else server).again(ann)
    assert "stepped 0:10:00 back" in troubles(server)["clock"]
    await server.advance(seconds=300)
    assert (await ann.play(game, server.line("vineyard")))["elapsed_ms"] == 372_000
    await server.advance()
    assert (await ann.get("today"))["now"] == "2026-12-25T11:56:12Z"
    assert troubles(server) == {}


@pytest.mark.parametrize("minutes", [10, 10**7])
async def test_a_step_back_that_is_corrected_adds_no_time(server, ann, minutes):
    game = await ann.daily()
    for sign in (-1, 1):
        server.clock.step(minutes=sign * minutes)
        await server.advance(seconds=30)
    assert (await ann.get("resume", game=game["game"]))["elapsed_ms"] == 60_000
    assert troubles(server) == {}


class TestTwoNodes:
    @pytest.fixture
    def database(self, postgres):
        return postgres.new_migrated_database()

    async def test_nodes_five_minutes_apart_keep_one_time_and_say_so(self, server, start_server, ann, organiser):
        slow = await start_server(clock=Clock("2026-12-25T11:55:00Z"))
        game = await ann.daily()
        for node in (server, slow):
            await node.advance(seconds=372)
        assert (await (await slow.again(ann)).play(game, server.line("vineyard")))["elapsed_ms"] == 372_000
        assert "clocks differ: this one is 0:05:00 behind" in await organiser.does("status")
        await slow.step_clock(minutes=5)
        assert (await (await slow.visitor()).get("today"))["now"] == "2026-12-25T12:06:12Z"
        assert troubles(slow) == {}

    async def test_one_node_whose_clock_jumps_keeps_the_time_of_the_other(self, server, start_server, ann):
        wrong = await start_server(clock=Clock())
        game = await ann.daily()
        await wrong.step_clock(days=365)
        for node in (server, wrong):
            await node.advance(minutes=30)
        assert (await (await wrong.again(ann)).get("resume", game=game["game"]))["elapsed_ms"] == 1_800_000
        await server.advance()
        assert "365 days" in troubles(wrong)["clock"]
        assert "365 days" in troubles(server)["clock"]
        await wrong.step_clock(days=-365)
        assert await dates(ann) == [("2026-12-25", False, False)]

    async def test_nodes_that_jump_together_open_the_day_and_come_back_together(self, server, start_server, ann):
        other = await start_server(clock=server.clock)
        for days, date in ((1, "2026-12-26"), (-1, "2026-12-25")):
            await server.step_clock(days=days)
            for node in (other, server, other):
                await node.advance()
            for node in (other, server):
                assert (await (await node.again(ann)).get("today"))["date"] == date
