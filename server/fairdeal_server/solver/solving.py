"""Verdicts and par, from any position."""

from contextlib import suppress
from functools import cache

from fairdeal_rules.layout import Layout
from fairdeal_rules.shuffles import numbered_deal
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Line, Solution
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.best_first import (
    SHORTER_WINS,
    SHORTEST_WIN,
    Order,
    OutOfBudget,
    Search,
    any_win_order,
)
from fairdeal_server.solver.search.best_known import best_known
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import detours
from fairdeal_server.solver.search.space import Space


def space_from(variant: Variant, position: Layout) -> Space:
    return SOLVERS[variant.name].space(variant, position)


@cache
def compile_kernels(variant: Variant) -> None:
    """Compiles or loads the game's kernels now, so that no budget in seconds pays for it."""
    start = variant.deal(numbered_deal(1))
    space = space_from(variant, start)
    for order in (any_win_order(space), SHORTEST_WIN):
        with suppress(OutOfBudget):
            Search(space, order).run(start, Budget(positions=1))


def solve(variant: Variant, position: Layout, budget: Budget, *, par: bool = False) -> Solution:
    """Returns the verdict and a line. With `par`, the shortest line that the budget finds."""
    space = space_from(variant, position)
    try:
        line = Search(space, any_win_order(space)).run(position, budget)
    except OutOfBudget:
        return Solution("unknown")
    if line is None:
        return Solution("unwinnable")
    return shorten(space, line, budget) if par else Solution("winnable", line)


def shorten(space: Space, line: Line, budget: Budget, for_proof: float = 0.95) -> Solution:
    """Returns the shortest win from the start of the space, given any win.

    If the share of the budget `for_proof` isn't enough, the rest goes to finding a line that is at least short.
    """
    if not space.variant.par_is_proven:  # Then the short line goes first, and a proof gets what is left.
        line, for_proof = best_known(space, space.start, line, budget.part(share=0.8)), 1
    with suppress(OutOfBudget):
        shortest = _beat(line, space, SHORTEST_WIN, budget.part(share=for_proof))
        return Solution("winnable", shortest or line, proven=True)
    with suppress(OutOfBudget):
        for order in SHORTER_WINS:
            line = _beat(line, space, order, budget) or line
    return Solution("winnable", line)


def _beat(line: Line, space: Space, order: Order, budget: Budget) -> Line | None:
    return Search(space, order).run(space.start, budget, limit=detours(space.start, line))
