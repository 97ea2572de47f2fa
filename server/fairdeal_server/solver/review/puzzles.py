"""Judges a player's second try at a mistake. Any move that is as good as the review's own passes."""

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import Attempt, Outcome
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.review.game_tree import GameTree
from fairdeal_server.solver.review.luck import mistake_in
from fairdeal_server.solver.search.best_first import SHORTEST_WIN, OutOfBudget, Search
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import floor
from fairdeal_server.solver.solving import solve, space_from


def judge(attempt: Attempt, budget: Budget) -> Outcome:
    variant = VARIANTS[attempt.variant]
    branch = GameTree(variant, attempt.cards, attempt.log).branches[len(attempt.log) - 1]
    if branch.is_blind and (blind_play := SOLVERS[variant.name].blind_play):
        return "risky" if mistake_in(variant, blind_play, branch) else "solved"
    verdict = solve(variant, branch.after, budget.part(share=1 if attempt.shortest is None else 0.3)).verdict
    if verdict == "unwinnable":
        return "losing"
    if attempt.shortest is None:
        return "solved" if verdict == "winnable" else "unknown"
    detours = attempt.shortest - len(branch.moves) - floor(branch.after)
    try:
        line = Search(space_from(variant, branch.after), SHORTEST_WIN).run(branch.after, budget, limit=detours + 1)
    except OutOfBudget:
        return "unknown"
    return "slow" if line is None else "solved"
