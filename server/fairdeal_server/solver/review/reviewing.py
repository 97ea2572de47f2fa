"""Reviews a finished game: where it was lost, and which moves of a win cost length."""

from collections.abc import Container, Mapping

from fairdeal_rules.cards import DECK, Pile
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import Line, Note, Review, ReviewStep, Solution
from fairdeal_server.solver.games.registry import SOLVERS
from fairdeal_server.solver.review.game_tree import GameTree
from fairdeal_server.solver.review.losing_moves import Verdicts
from fairdeal_server.solver.review.luck import without_luck
from fairdeal_server.solver.review.slow_moves import slow_moves, slow_moves_as_far_as_known
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.search.lines import check_win
from fairdeal_server.solver.solving import shorten, space_from

_POSITIONS_FOR_A_BETTER_MOVE = 100_000


def review(variant: str, cards: Pile, log: tuple[str, ...], par_line: Line | None, budget: Budget) -> Review:
    """Reviews a game. `par_line` is the deal's own, which is proven if the game's pars are."""
    rules = VARIANTS[variant]
    tree = GameTree(rules, cards, log)
    if blind_play := SOLVERS[variant].blind_play:
        return without_luck(
            rules, blind_play, tree, with_hindsight(rules, tree, par_line, budget.part(share=0.5)), budget
        )
    return with_hindsight(rules, tree, par_line, budget)


def with_hindsight(variant: Variant, tree: GameTree, par_line: Line | None, budget: Budget) -> Review:
    """Judges by every card, also those that lay face down."""
    space = space_from(variant, tree.start)
    if par_line:
        check_win(space.variant, tree.start, par_line)
    won = tree.end.home == len(DECK)

    verdicts = Verdicts(space, tree, par_line)
    # The line that was kept goes first, as its losing move matters most. If its end is too hard, its start may not be.
    for length in (len(tree.kept), len(tree.kept) // 2, 0):
        verdicts.settle(tree.kept[:length], budget.part(share=0.7))
    for path in tree.abandoned():
        verdicts.settle(path, budget.part(share=0.25))
    losing_move = next((index for index in tree.kept if verdicts.is_losing(index)), None)
    if losing_move is not None:
        verdicts.improve(tree.branches[losing_move].before, budget.part(_POSITIONS_FOR_A_BETTER_MOVE, share=0.25))
    notes = verdicts.notes()

    best = Solution("winnable", par_line, proven=variant.par_is_proven) if par_line else verdicts.of(tree.start)
    if won:
        find_slow_moves = slow_moves if variant.par_is_proven else slow_moves_as_far_as_known
        slow, best = find_slow_moves(space, tree, best, budget)
        notes += slow
    elif best.verdict == "winnable" and not best.proven and not par_line:
        best = shorten(space, best.line, budget if variant.par_is_proven else budget.part(_POSITIONS_FOR_A_BETTER_MOVE))

    has_par = best.verdict == "winnable"
    lacks_proof = has_par and variant.par_is_proven and not best.proven
    complete = best.verdict != "unknown" and not lacks_proof and all(note.kind != "unknown" for note in notes)
    par = len(best.line) if has_par else None
    notes.sort(key=lambda note: note.index)
    steps = _steps(tree, verdicts, notes, won)
    return Review(
        verdict=best.verdict,
        par=par,
        par_proven=best.proven,
        losing_move=losing_move,
        notes=tuple(notes),
        complete=complete,
        steps=steps,
    )


def _steps(tree: GameTree, verdicts: Verdicts, notes: list[Note], won: bool) -> tuple[ReviewStep, ...]:
    """Returns a step for each entry of the log.

    A move that was taken back costs nothing itself, as its undo bears the cost of both.
    """
    costs = {note.index: note.cost for note in notes if note.kind != "losing"}
    taken_back = set(tree.taken_back.values())
    return tuple(
        ReviewStep(
            move=number,
            verdict=verdicts.of(tree.after(index)).verdict,
            cost=_cost(index, costs, taken_back) if won else None,
            taken_back=index in taken_back,
        )
        for index, number in enumerate(tree.numbers)
    )


def _cost(index: int, costs: Mapping[int, int | None], taken_back: Container[int]) -> int | None:
    return 0 if index in taken_back else costs.get(index, 0)
