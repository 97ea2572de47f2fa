"""Each game has all that the server offers, with no code of its own there."""

import json

import pytest
from typer.testing import CliRunner

from fairdeal_server.cli import app
from tests.support.tournaments import running_tournament, use_known_deals, win_deal

pytestmark = pytest.mark.parametrize("variant", ["freecell", "klondike"])


async def test_practice_by_level_has_hints_with_reasons_from_the_first_start(ann, variant):
    game = await ann.get("start", variant=variant, deal="hard")
    assert game["par"]
    for _ in range(3):
        hint = await ann.get("hint", game=game["game"])
        assert (hint["move"] in game["legal"], bool(hint["reason"])) == (True, True)
        game = await ann.play(game, [hint["move"]])


async def test_a_daily_is_scored_and_reviewed_and_its_archive_verifies(start_server, tmp_path, variant):
    server = await start_server(planted=False, variants=(variant,), level="easy")
    ann = await server.player("Ann")
    deal = (await ann.get("today"))["deals"][0]
    assert deal["par_proven"] == (variant == "freecell")
    game, line = await ann.daily(variant), server.line(variant)
    while not game["can_undo"]:
        last, *line = line
        game = await ann.play(game, [last])
    game = await ann.play(game, ["undo", last, *line])
    assert (game["status"], game["moves"]) == ("won", deal["par"] + 2)
    assert (await ann.get("season", variant=variant))["rows"][0]["points"] == {"freecell": 98, "klondike": 97}[variant]
    await server.advance(days=2)
    review = await ann.get("review", game=game["game"])
    assert (review["blind"], "slow" in [note["kind"] for note in review["notes"]]) == (variant == "klondike", True)
    retried = await ann.get("retry", game=game["game"], index=5)
    assert (retried["ranked"], retried["version"]) == (False, 5)
    archive = await ann.get("archive", variant=variant, date="2026-12-25")
    (tmp_path / "day.json").write_text(json.dumps({"fairdeal_archive": 1, "date": "2026-12-25", "deals": [archive]}))
    assert (result := CliRunner().invoke(app, ["verify", str(tmp_path / "day.json")])).exit_code == 0, result.output


async def test_a_race_is_dealt_and_a_tournament_is_won(server, ann, bob, variant):
    code = (await ann.get("race_create", variant=variant))["code"]
    await bob.get("race_join", code=code)
    racers = (await ann.get("race_start", code=code, round=0))["players"]
    await server.advance(seconds=5)
    game = await ann.get("resume", game=next(racer["game"] for racer in racers if racer["name"] == "Ann"))
    assert (await ann.play(game, game["legal"][-1:]))["version"] == 1
    use_known_deals(server)
    code = await running_tournament(server, ann, bob, deals=[variant])
    assert (await win_deal(bob, code, 0))["status"] == "won"
