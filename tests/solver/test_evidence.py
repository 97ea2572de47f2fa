import random
from functools import cache

import pytest

from benchmarks.suspects.cheats import cheat, par_line
from fairdeal_server.rules.shuffles import numbered_deal
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.evidence.examining import examine
from fairdeal_server.solver.evidence.kept_line import card_moves
from fairdeal_server.solver.games.grandfather.careful import careful_line
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve
from tests.support.lines import hasty_log, winning_line

GRANDFATHER = VARIANTS["grandfather"]


@cache
def solved(variant, number):
    rules, cards = VARIANTS[variant], numbered_deal(number)
    return ChosenDeal(0, cards, solve(rules, rules.deal(cards), Budget(), par=True).line, True, "easy")


@pytest.mark.parametrize("variant", ["vineyard", "grandfather"])
@pytest.mark.parametrize("padding", [{"undos": 3}, {"needless": 3}, {"undos": 1, "needless": 2, "shuffled": True}])
def test_padding_hides_nothing(variant, padding):
    deal = solved(variant, 3)
    plain = examine(variant, deal.cards, deal.line, deal.line)
    for seed in range(3):
        log = cheat(VARIANTS[variant], par_line, deal, random.Random(seed), **padding)
        found = examine(variant, deal.cards, tuple(log), deal.line)
        assert (found.over_par, found.padding >= 3) == (0, True)
        assert [(each.card, each.saved) for each in found.gambles] == [
            (each.card, each.saved) for each in plain.gambles
        ]
    assert (plain.padding, plain.is_solvers_line, bool(plain.hard_choices)) == (0, True, True)
    assert min(over for over in plain.rivals if over is not None) >= 0


def test_a_detour_back_to_the_same_cards_in_other_piles_is_left_out():
    start = GRANDFATHER.deal(numbered_deal(1))
    start = start._replace(tableau=((), *start.tableau[1:]))
    line = card_moves(start, enumerate(["t2-t1", "t3-t2", "draw"]))
    assert [move.entry for move in line] == [2]


def test_a_long_line_is_held_against_nobody():
    deal = solved("vineyard", 3)
    found = examine("vineyard", deal.cards, tuple(winning_line("vineyard", 3)), deal.line)
    assert (found.over_par > 4, found.is_solvers_line, found.rivals) == (True, False, ())


def test_gambles_pay_only_for_one_who_knows_the_stock():
    saved = {"scout": 0, "careful": 0, "hasty": 0}
    for number in range(1, 5):
        deal = solved("grandfather", number)
        careful = careful_line(GRANDFATHER, GRANDFATHER.deal(deal.cards), seed=9, shuffles=64)
        for name, log in zip(saved, (deal.line, careful, hasty_log("grandfather", deal.cards)), strict=True):
            saved[name] += sum(gamble.saved for gamble in examine("grandfather", deal.cards, log, deal.line).gambles)
    assert saved["scout"] > max(saved["careful"], 0)
    assert saved["hasty"] < -20
