import random
from functools import cache

import pytest
from msgspec import structs

from benchmarks.suspects.cheats import cheat, par_line
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.scoring.findings import Gamble
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.evidence.examining import examine
from fairdeal_server.solver.evidence.gambles import choices, thrown_moves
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


def gambles_in(deal, log):
    line = card_moves(GRANDFATHER.deal(deal.cards), enumerate(log))
    return [choice.gamble for choice in choices(line, range(1, len(log) + 1)) if choice.gamble]


@pytest.mark.parametrize("variant", ["vineyard", "grandfather"])
@pytest.mark.parametrize("padding", [{"undos": 3}, {"needless": 3}, {"undos": 1, "needless": 2, "shuffled": True}])
def test_padding_hides_nothing(variant, padding):
    deal = solved(variant, 3)
    plain = examine(variant, deal.cards, deal.line, deal.line)
    for seed in range(3):
        log = cheat(VARIANTS[variant], par_line, deal, random.Random(seed), **padding)
        found = examine(variant, deal.cards, tuple(log), deal.line)
        assert (found.over_par, found.padding >= 3) == (0, True)
    assert (plain.padding, plain.is_solvers_line, bool(plain.hard_choices)) == (0, True, True)
    assert min(over for over in plain.rivals if over is not None) >= 0


def test_a_lift_that_could_only_cost_is_padding_unless_there_are_many():
    hopeless = Gamble(9, "K♠", was_lifted=True, saved=-1, saves=0.0, costs=0.98)
    hopeful = structs.replace(hopeless, saves=0.2, costs=0.6)
    assert [thrown_moves([hopeful, *[hopeless] * count]) for count in range(4)] == [0, 1, 2, 0]


def test_a_detour_back_to_the_same_cards_in_other_piles_is_left_out():
    start = GRANDFATHER.deal(numbered_deal(1))
    start = structs.replace(start, tableau=((), *start.tableau[1:]))
    line = card_moves(start, enumerate(["t2-t1", "t3-t2", "draw"]))
    assert [move.entry for move in line] == [2]


def test_a_long_line_is_held_against_nobody():
    deal = solved("vineyard", 3)
    found = examine("vineyard", deal.cards, tuple(winning_line("vineyard", 3)), deal.line)
    assert (found.over_par > 4, found.is_solvers_line, found.rivals) == (True, False, ())


def test_gambles_pay_only_for_one_who_knows_the_stock():
    beyond_luck = {"scout": 0, "careful": 0, "hasty": 0}
    for number in range(1, 5):
        deal = solved("grandfather", number)
        careful = careful_line(GRANDFATHER, GRANDFATHER.deal(deal.cards), seed=9, shuffles=64)
        for name, log in zip(beyond_luck, (deal.line, careful, hasty_log("grandfather", deal.cards)), strict=True):
            for gamble in gambles_in(deal, log):
                beyond_luck[name] += (gamble.saved > 0) - gamble.saves - (gamble.saved < 0) + gamble.costs
    assert beyond_luck["scout"] > 3 + max(beyond_luck["careful"], beyond_luck["hasty"]), beyond_luck
