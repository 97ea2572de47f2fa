"""What a worker process can be asked, with the budget for each."""

from collections.abc import Callable
from functools import partial

from fairdeal_rules.cards import Pile
from fairdeal_rules.layout import Layout
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver import choosing, solving
from fairdeal_server.solver.answers import Attempt, Line, Outcome, Review, Solution
from fairdeal_server.solver.evidence.examining import examine
from fairdeal_server.solver.review import puzzles
from fairdeal_server.solver.review.reviewing import review
from fairdeal_server.solver.search.best_first import SeenStates
from fairdeal_server.solver.search.budget import Budget

HINT_SECONDS = 2.0
PUZZLE_SECONDS = 8.0
REVIEW_SECONDS = 4.5
THOROUGH_REVIEW_SECONDS = 50.0  # with the first try, under a minute


def limit_searches(most_states: int) -> None:
    SeenStates.most = most_states


def _line_from(variant: str, position: Layout) -> Solution:
    solving.compile_kernels(VARIANTS[variant])
    budget = Budget(seconds=HINT_SECONDS)
    solution = solving.solve(VARIANTS[variant], position, budget)
    if solution.verdict != "winnable":
        return solution
    # To a player who follows it, a line without pointless moves is worth more than a proof.
    return solving.shorten(solving.space_from(VARIANTS[variant], position), solution.line, budget, for_proof=0.5)


def _review(variant: str, cards: Pile, log: tuple[str, ...], par_line: Line | None, seconds: float) -> Review:
    solving.compile_kernels(VARIANTS[variant])
    return review(variant, cards, log, par_line, Budget(seconds=seconds))


def _judge(attempt: Attempt) -> Outcome:
    solving.compile_kernels(VARIANTS[attempt.variant])
    return puzzles.judge(attempt, Budget(seconds=PUZZLE_SECONDS))


JOBS: dict[str, Callable[..., object]] = {
    "choose_deal": choosing.choose_deal,
    "find_winnable": choosing.find_winnable,
    "line_from": _line_from,
    "examine": examine,
    "judge": _judge,
    "review": partial(_review, seconds=REVIEW_SECONDS),
    "thorough_review": partial(_review, seconds=THOROUGH_REVIEW_SECONDS),
}
