"""Picks deals from a seed's candidates. Budgets are in positions, so a seed gives the same deal on any machine."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from fairdeal_server.rules.cards import Pile
from fairdeal_server.rules.shuffles import seeded_deal
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.solver.answers import ChosenDeal, Line
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.best_first import NO_LIMIT, SHORTEST_WIN, OutOfBudget, Search
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import detours
from fairdeal_server.solver.solving import solve, space_from

WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # from Monday

_POSITIONS_FOR_A_WIN = 20_000
_POSITIONS_FOR_PAR = 200_000  # a deal whose par is quickly proven is also quickly reviewed
_POSITIONS_FOR_THE_WEEKDAY = 4_000_000  # past this, any deal with a proven par will do


def choose_daily(variant: str, seed: bytes, weekday: int) -> ChosenDeal:
    """The first candidate with a proven par and the weekday's difficulty."""
    rules, levels, budget = VARIANTS[variant], SOLVERS[variant].levels, Budget()
    wanted = levels.daily_detours(WEEK[weekday])
    winnable = _winnable(variant, seed, budget)
    while True:
        candidate, cards, _ = next(winnable)
        start = rules.deal(cards)
        if budget.used > _POSITIONS_FOR_THE_WEEKDAY:
            wanted = range(NO_LIMIT)
        with suppress(OutOfBudget):
            line = Search(space_from(rules, start), SHORTEST_WIN).run(
                start, budget.part(_POSITIONS_FOR_PAR), limit=wanted.stop
            )
            if line and (needed := detours(start, line)) in wanted:
                return ChosenDeal(candidate, cards, line, True, levels.difficulty(needed))


def find_winnable(variant: str, seed: bytes) -> tuple[Pile, Line]:
    _, cards, line = next(_winnable(variant, seed, Budget()))
    return cards, line


def _winnable(variant: str, seed: bytes, budget: Budget) -> Iterator[tuple[int, Pile, Line]]:
    rules = VARIANTS[variant]
    for candidate in count():
        cards = seeded_deal(seed, candidate)
        solution = solve(rules, rules.deal(cards), budget.part(_POSITIONS_FOR_A_WIN))
        if solution.verdict == "winnable":
            yield candidate, cards, solution.line
