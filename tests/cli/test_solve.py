import json

import pytest
from typer.testing import CliRunner

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.cli import app
from fairdeal_server.play.game import Game

LAYOUT = "\r\n".join(", ".join(pile).lower() for pile in VARIANTS["vineyard"].deal(numbered_deal(3)).tableau)


def run(*arguments, typed=None):
    return CliRunner().invoke(app, ["solve", *arguments], input=typed, catch_exceptions=False)


def test_json_has_a_line_for_each_deal():
    lost, won = map(json.loads, run("Vineyard", "2-3", "--par", "--json").stdout.splitlines())
    assert lost == {"deal": 2, "verdict": "unwinnable", "line": [], "par": None, "proven": False, "difficulty": None}
    assert (won["deal"], won["verdict"], won["par"], won["proven"]) == (3, "winnable", 71, True)
    game = Game.deal(VARIANTS["vineyard"], numbered_deal(3)).replay(won["line"])
    assert (game.status, game.moves) == ("won", 71)


def test_without_par_none_is_claimed():
    answer = json.loads(run("grandfather", "1", "--json").stdout)
    assert (answer["verdict"], answer["par"], answer["proven"]) == ("winnable", None, False)


def test_text_is_for_people():
    assert run("vineyard", "2-3", "--par").stdout == "Deal 2: unwinnable\nDeal 3: winnable, par 71 (proven), medium\n"
    assert run("vineyard", "23", "--seconds", "0.01").stdout == "Deal 23: unknown, as the budget ran out\n"


def test_csv_is_the_catalogue():
    assert run("vineyard", "1-4", "--csv").stdout == "deal,par,proven,difficulty\n3,71,true,medium\n"


def test_a_layout_comes_from_a_file_or_from_standard_input(tmp_path):
    (tmp_path / "deal.txt").write_text(LAYOUT)
    printed = run("vineyard", str(tmp_path / "deal.txt"), "--par").stdout
    assert printed == run("vineyard", "-", "--par", typed=LAYOUT).stdout
    verdict, *moves = printed.splitlines()
    assert verdict == "Winnable, par 71 (proven)"
    assert Game.deal(VARIANTS["vineyard"], numbered_deal(3)).replay(" ".join(moves).split()).status == "won"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["spider", "1"], "no game called"),
        (["vineyard", "0"], "from 1 to"),
        (["vineyard", "9-3"], "lower number first"),
        (["vineyard", "2147483648"], "from 1 to"),
        (["vineyard", "nowhere.txt"], "readable file"),
        (["vineyard", "."], "readable file"),
        (["vineyard", "1", "--seconds", "0"], "above 0"),
        (["vineyard", "1", "--seconds", "nan"], "above 0"),
        (["vineyard", "1", "--csv", "--json"], "can't be combined"),
        (["vineyard", "-"], "The layout has no cards"),
    ],
)
def test_a_mistake_gets_a_message(arguments, message):
    result = run(*arguments, typed="hello")
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""


def test_the_win_rate_is_added_when_asked_for():
    assert run("vineyard", "2-3", "--csv", "--win-rate").stdout.splitlines() == [
        "deal,par,proven,difficulty,win_rate",
        "3,71,true,medium,35",
    ]
    assert "won by 35% of simulated players" in run("vineyard", "-", "--win-rate", typed=LAYOUT).stdout
    assert json.loads(run("grandfather", "1", "--json", "--win-rate").stdout)["win_rate"] is None
