import pytest

from fairdeal_server.rules.shuffles import seeded_deal
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.solver import choosing
from fairdeal_server.solver.games.levels import Levels
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.solving import solve
from tests.solver.small import after_line


@pytest.mark.parametrize("name", VARIANTS)
def test_dailies_have_a_proven_par_that_rises_through_the_week(name):
    variant = VARIANTS[name]
    week = [choosing.choose_daily(name, b"seed", weekday) for weekday in (0, 3, 6)]
    assert [deal.difficulty for deal in week] == ["easy", "medium", "hard"]
    assert len(week[0].line) < len(week[1].line) < len(week[2].line)
    for deal in week:
        start = variant.deal(deal.cards)
        assert deal.cards == seeded_deal(b"seed", deal.candidate)
        assert deal.proven
        assert after_line(variant, start, deal.line).home == 52
        assert len(solve(variant, start, Budget(), par=True).line) == len(deal.line)


def test_a_seed_always_gives_the_same_daily():
    assert choosing.choose_daily("vineyard", b"again", 0) == choosing.choose_daily("vineyard", b"again", 0)


def test_any_proven_deal_will_do_once_the_budget_is_spent(monkeypatch):
    monkeypatch.setattr(Levels, "daily_detours", lambda self, difficulty: range(1))
    monkeypatch.setattr(choosing, "_POSITIONS_FOR_THE_WEEKDAY", 1000)
    deal = choosing.choose_daily("grandfather", b"seed", 0)
    assert deal.candidate > 0
    assert deal.proven
