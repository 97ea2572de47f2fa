import random

import pytest

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.catalogue import DIFFICULTIES, CatalogueEntry, entries, every_entry, lookup
from fairdeal_server.solver.choosing import accept
from fairdeal_server.solver.games.levels_by_wins import difficulty_of
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve


def test_every_game_has_a_solver():
    # Any game can be raced or made a daily, and both need a deal that is known to be winnable.
    assert SOLVERS.keys() == VARIANTS.keys()


@pytest.mark.parametrize("name", VARIANTS)
def test_each_game_has_a_hundred_deals_of_each_level(name):
    for level in DIFFICULTIES:
        assert len(entries(name, level)) >= 100
        assert {entry.proven for entry in entries(name, level)} == {VARIANTS[name].par_is_proven}


@pytest.mark.parametrize("name", ["vineyard", "freecell", "klondike"])
def test_every_deal_that_a_crowd_rates_is_labelled_and_only_those_inside_a_band_are_offered(name):
    assert all(entry.difficulty == difficulty_of(entry.win_rate) for entry in every_entry(name))
    for level, (least, most) in {"easy": (60, 90), "medium": (30, 59), "hard": (10, 29)}.items():
        assert all(least <= entry.win_rate <= most for entry in entries(name, level))


@pytest.mark.parametrize("name", VARIANTS)
def test_a_sample_has_the_par_and_the_rating_that_the_solver_finds(name):
    variant = VARIANTS[name]
    for entry in [*random.Random(1).sample(entries(name, "easy"), 2), entries(name, "medium")[-1]]:
        start = variant.deal(numbered_deal(entry.number))
        line = (
            solve(variant, start, Budget(), par=True) if entry.proven else accept(variant, start, entry.difficulty)
        ).line
        assert len(line) == entry.par
        assert SOLVERS[name].levels.rate(variant, start, line) == (entry.difficulty, entry.win_rate)


def test_only_winnable_deals_are_listed():
    assert lookup("vineyard", 3) == CatalogueEntry(3, 71, True, "medium", 35)
    assert lookup("vineyard", 1) is None


def test_a_game_without_a_file_has_no_entries():
    assert (lookup("spider", 1), every_entry("spider")) == (None, ())
