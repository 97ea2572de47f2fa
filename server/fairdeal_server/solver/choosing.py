"""Picks deals from a seed's candidates. Nothing here goes by the clock, so a seed gives one deal on every machine."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from fairdeal_rules.cards import Pile
from fairdeal_rules.layout import Layout
from fairdeal_rules.shuffles import seeded_deal
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import ChosenDeal, Line
from fairdeal_server.solver.games.levels import Accepted
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.search.best_first import SHORTEST_WIN, OutOfBudget, Search
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import detours
from fairdeal_server.solver.sizing import FEWEST_STATES
from fairdeal_server.solver.solving import solve, space_from

_POSITIONS_FOR_A_WIN = 20_000
_POSITIONS_FOR_PAR = 200_000  # a deal whose par is quickly proven is also quickly reviewed


def choose_deal(variant: str, seed: bytes, level: str) -> ChosenDeal:
    """Returns the first candidate that the game accepts at this level, with its par."""
    rules, candidates = VARIANTS[variant], _candidates(variant, seed)
    while True:
        candidate, cards, start = next(candidates)
        if found := accept(rules, start, level):
            return ChosenDeal(
                candidate=candidate,
                cards=cards,
                line=found.line,
                proven=rules.par_is_proven,
                difficulty=level,
                win_rate=found.win_rate,
                careful=found.careful,
            )


def accept(variant: Variant, start: Layout, level: str) -> Accepted | None:
    """Returns None unless the deal makes a good daily at this level."""
    return SOLVERS[variant.name].levels.accept(variant, start, level, partial(_prove, variant, start))


def find_winnable(variant: str, seed: bytes, level: str | None = None) -> tuple[Pile, Line]:
    """Returns a race's deal, at this level or at any, and a line that wins it."""
    rules, levels, candidates = VARIANTS[variant], SOLVERS[variant].levels, _candidates(variant, seed)
    while True:
        _, cards, start = next(candidates)
        if levels.suits_a_race(rules, start, level, partial(_prove, rules, start)):
            solution = solve(rules, start, Budget(_POSITIONS_FOR_A_WIN))
            if solution.verdict == "winnable":
                return cards, solution.line


def _candidates(variant: str, seed: bytes) -> Iterator[tuple[int, Pile, Layout]]:
    for candidate in count():
        cards = seeded_deal(seed, candidate)
        yield candidate, cards, VARIANTS[variant].deal(cards)


def _prove(variant: Variant, start: Layout, wanted: range) -> Line | None:
    search = Search(space_from(variant, start), SHORTEST_WIN, most_states=FEWEST_STATES)
    try:
        line = search.run(start, Budget(_POSITIONS_FOR_PAR), limit=wanted.stop)
    except OutOfBudget:
        return None
    return line if line and detours(start, line) in wanted else None
