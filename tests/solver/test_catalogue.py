import random

import pytest

from fairdeal_server.rules.cards import DECK
from fairdeal_server.rules.shuffles import numbered_deal
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.solver.catalogue import DIFFICULTIES, Entry, entries, lookup
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import floor
from fairdeal_server.solver.solving import solve


def test_every_game_has_a_solver():
    # Any game can be raced or made a daily, and both need a deal that is known to be winnable.
    assert SOLVERS.keys() == VARIANTS.keys()


@pytest.mark.parametrize("name", VARIANTS)
def test_each_game_has_a_thousand_proven_deals_spread_over_the_difficulties(name):
    least = floor(VARIANTS[name].deal(DECK))
    assert sum(len(entries(name, level)) for level in DIFFICULTIES) >= 1000
    for level in DIFFICULTIES:
        assert len(entries(name, level)) >= 200
        assert {
            (entry.proven, SOLVERS[name].levels.difficulty(entry.par - least)) for entry in entries(name, level)
        } == {(True, level)}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_sample_has_the_par_that_the_solver_finds(name):
    for entry in random.Random(1).sample(entries(name, "easy"), 3):
        solution = solve(VARIANTS[name], VARIANTS[name].deal(numbered_deal(entry.number)), Budget(), par=True)
        assert len(solution.line) == entry.par


def test_only_winnable_deals_are_listed():
    assert lookup("vineyard", 3) == Entry(3, 71, True, "easy")
    assert lookup("vineyard", 1) is None


def test_a_game_without_a_file_has_no_entries():
    assert (lookup("klondike", 1), entries("klondike", "easy")) == (None, ())
