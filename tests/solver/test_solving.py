import random
from collections import Counter

import pytest

from fairdeal_rules.moves import IllegalMove
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.search import best_first
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import check_win
from fairdeal_server.solver.solving import solve
from tests.solver.small import after_line, distances, small_position
from tests.support.lines import winning_line

VINEYARD = VARIANTS["vineyard"]


def solve_deal(name, number, *, par=False, positions=1_000_000):
    variant = VARIANTS[name]
    start = variant.deal(numbered_deal(number))
    solution = solve(variant, start, Budget(positions), par=par)
    assert (after_line(variant, start, solution.line).home == 52) == (solution.verdict == "winnable")
    return solution


@pytest.mark.parametrize("name", VARIANTS)
def test_verdict_and_par_agree_with_exhaustive_search(name):
    variant, verdicts = VARIANTS[name], Counter()
    for seed in range(40):
        start = small_position(variant, seed, cards=12 if name == "vineyard" else 10)
        known = distances(variant, start)
        for position in [next(iter(known)), *random.Random(seed).sample(list(known), min(4, len(known)))]:
            solution = solve(variant, position, Budget(), par=True)
            assert solve(variant, position, Budget()).verdict == solution.verdict  # It may take shortcuts.
            verdicts[solution.verdict] += 1
            if known[position] is None:
                assert solution.verdict == "unwinnable", position
            else:
                assert (len(solution.line), solution.proven) == (known[position], True), position
                assert after_line(variant, position, solution.line).home == 52
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 5


def test_vineyard_verdicts_agree_with_other_solvers():
    winnable = {3, 5, 7, 11, 13, 14, 15, 20, 22}
    found = {number: solve_deal("vineyard", number).verdict for number in range(1, 23)}
    assert found == {number: "winnable" if number in winnable else "unwinnable" for number in range(1, 23)}


@pytest.mark.parametrize("number", [573, 675])
def test_deals_that_careless_pruning_loses_are_won(number):
    assert solve_deal("vineyard", number).verdict == "winnable"


@pytest.mark.parametrize(
    ("name", "pars"),
    [
        ("vineyard", {3: 71, 7: 99, 11: 84, 13: 85, 14: 86, 20: 82}),
        # 3, 6, 10 and 14 need a card lifted off the waste before it is in the way.
        ("grandfather", {1: 93, 2: 95, 3: 90, 6: 95, 10: 95, 14: 95}),
        ("freecell", {2: 75, 3: 73}),  # as published by Sukegawa and Hoki (2023)
    ],
)
def test_par_agrees_with_an_independent_search(name, pars):
    for number, par in pars.items():
        solution = solve_deal(name, number, par=True)
        assert (len(solution.line), solution.proven) == (par, True)


def test_the_freecell_deal_that_is_known_to_be_lost_is_shown_to_be():
    assert solve_deal("freecell", 11982).verdict == "unwinnable"


@pytest.mark.parametrize("number", [139, 672])
def test_freecell_deals_that_lead_a_greedy_search_astray_are_soon_won(number):
    assert solve_deal("freecell", number, positions=100_000).verdict == "winnable"


def test_strict_par_lies_between_free_par_and_a_known_win():
    solution = solve_deal("grandfather-strict", 2, par=True)
    assert solution.proven
    assert 95 < len(solution.line) <= len(winning_line("grandfather-strict", 2))


def test_a_spent_budget_is_unknown():
    assert solve_deal("vineyard", 23, positions=2000).verdict == "unknown"


def test_full_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(best_first.SeenStates, "most", 3000)
    assert solve_deal("vineyard", 23).verdict == "unknown"


def test_par_that_is_not_proven_says_so_and_is_still_shortened():
    solution = solve_deal("vineyard", 126, par=True, positions=400_000)
    assert not solution.proven
    assert len(solution.line) < len(solve_deal("vineyard", 126).line)


def test_a_line_is_checked_to_its_end():
    start, line = VINEYARD.deal(numbered_deal(3)), tuple(winning_line("vineyard", 3))
    check_win(VINEYARD, start, line)
    for broken in (line[:-1], line[1:]):
        with pytest.raises(IllegalMove):
            check_win(VINEYARD, start, broken)


def test_a_part_of_a_budget_draws_on_the_whole():
    whole = Budget(100)
    part = whole.part(share=0.5)
    part.spend(50)
    assert part.is_spent
    assert not whole.is_spent
    whole.part(1000).spend(50)
    assert whole.is_spent
