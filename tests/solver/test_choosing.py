from functools import cache

import pytest

from fairdeal_rules.shuffles import numbered_deal, seeded_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring.rest_days import WEEK
from fairdeal_server.solver import choosing
from fairdeal_server.solver.answers import BANDS
from fairdeal_server.solver.games.grandfather.careful import careful_line
from fairdeal_server.solver.games.grandfather.simple_rules import SIMPLE_RULES, draw_everything, moves_by
from fairdeal_server.solver.games.klondike.levels import moves_by_first_legal
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.games.vineyard.crowd import outcomes
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve
from tests.solver.small import after_line

VINEYARD, GRANDFATHER = VARIANTS["vineyard"], VARIANTS["grandfather"]


@cache
def week(name):
    return [choosing.choose_deal(name, b"seed", WEEK[weekday]) for weekday in (0, 3, 6)]


@pytest.mark.parametrize("name", VARIANTS)
def test_dailies_have_a_par_and_get_harder_through_the_week(name):
    variant = VARIANTS[name]
    assert [deal.difficulty for deal in week(name)] == ["easy", "medium", "hard"]
    for deal in week(name):
        start = variant.deal(deal.cards)
        assert deal.cards == seeded_deal(b"seed", deal.candidate)
        assert deal.proven == (name != "klondike")
        assert after_line(variant, start, deal.line).home == 52
        assert not deal.proven or len(solve(variant, start, Budget(), par=True).line) == len(deal.line)
        assert SOLVERS[name].levels.rate(variant, start, deal.line) == (deal.difficulty, deal.win_rate)


def test_a_seed_gives_the_same_daily_on_every_machine():
    assert {name: [deal.candidate for deal in week(name)] for name in VARIANTS} == {
        "vineyard": [40, 240, 53],
        "grandfather": [3, 19, 9],
        "grandfather-strict": [0, 4, 5],
        "freecell": [21, 5, 42],
        "klondike": [6, 45, 7],
    }


def test_a_vineyard_daily_is_inside_its_band():
    assert all(deal.win_rate in BANDS[deal.difficulty] and deal.careful is None for deal in week("vineyard"))


def test_on_a_grandfather_daily_thought_pays():
    for deal in week("grandfather"):
        start = GRANDFATHER.deal(deal.cards)
        assert moves_by(draw_everything, GRANDFATHER, start) >= len(deal.line) + 7
        assert min(moves_by(rule, GRANDFATHER, start) for rule in SIMPLE_RULES) >= deal.careful + 3
    assert len(careful_line(GRANDFATHER, start)) == deal.careful


def test_drawing_everything_takes_the_first_available_move_of_its_list():
    for number in range(1, 6):
        position, moves = GRANDFATHER.deal(numbered_deal(number)), 0
        while position.home < 52:
            legal = GRANDFATHER.legal(position)
            kinds = (
                [move for move in legal if move.endswith("-f")],
                [move for move in legal if move == "draw"],
                [move for move in legal if move.startswith("w-t")],
                [move for move in legal if move == "w-e"],
                [move for move in legal if move.startswith("t") and "-t" in move],
            )
            position, moves = after_line(GRANDFATHER, position, next(filter(None, kinds))[:1]), moves + 1
        assert moves_by(draw_everything, GRANDFATHER, GRANDFATHER.deal(numbered_deal(number))) == moves


@pytest.mark.parametrize(("level", "band"), [("hard", BANDS["hard"]), (None, range(10, 91))])
def test_a_race_of_vineyard_is_inside_a_band(level, band):
    cards, line = choosing.find_winnable("vineyard", b"race", level)
    assert after_line(VINEYARD, VINEYARD.deal(cards), line).home == 52
    assert sum(outcomes(VINEYARD, VINEYARD.deal(cards))) in band


@pytest.mark.parametrize(("level", "pars"), [("easy", range(92, 94)), ("hard", range(96, 102))])
def test_a_race_of_grandfather_has_its_level_by_par(level, pars):
    cards, _ = choosing.find_winnable("grandfather", b"race", level)
    assert len(solve(GRANDFATHER, GRANDFATHER.deal(cards), Budget(), par=True).line) in pars


def test_on_a_klondike_daily_care_wins_and_beats_playing_the_first_legal_move():
    klondike = VARIANTS["klondike"]
    for deal in week("klondike"):
        assert deal.win_rate in BANDS[deal.difficulty]
        assert len(deal.line) <= deal.careful < (moves_by_first_legal(klondike, klondike.deal(deal.cards)) or 1000)
