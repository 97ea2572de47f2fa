"""Takes the luck out of a review that knew the hidden cards.

Hindsight says exactly which moves cost length, or the game. Only those that were also poor on what the player could see
keep their notes, and the others are put down to luck. So mistakes and luck add up to the moves over par.
"""

from dataclasses import replace

from fairdeal_rules.moves import read_move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Note, Review
from fairdeal_server.solver.games.blind_play import BlindPlay, Mistake
from fairdeal_server.solver.review.game_tree import Branch, GameTree
from fairdeal_server.solver.search.budget import Budget


def mistake_in(variant: Variant, blind_play: BlindPlay, branch: Branch) -> Mistake | None:
    return blind_play.mistake_in(variant, branch.before, read_move(branch.moves[0]), branch.unseen)


def without_luck(variant: Variant, blind_play: BlindPlay, tree: GameTree, hindsight: Review, budget: Budget) -> Review:
    blamed = {note.index: note for note in hindsight.notes if note.kind != "unknown"}
    blind = [index for index in {*tree.kept, *blamed} & tree.branches.keys() if tree.branches[index].is_blind]
    judged: dict[int, Mistake | None] = {}
    for index in sorted(blind, key=lambda index: (index not in blamed, index)):
        if budget.is_spent:
            break
        judged[index] = mistake_in(variant, blind_play, tree.branches[index])
    unjudged = set(blind) - judged.keys()

    unlucky = {index for index in blamed if index in judged and not judged[index]}
    unlucky |= _undos_out_of_bad_luck(tree, hindsight, {index for index in unlucky if blamed[index].kind == "losing"})
    notes = [
        Note(note.index, "unknown") if note.index in unjudged else _with_blind_advice(note, judged.get(note.index))
        for note in hindsight.notes
        if note.index not in unlucky
    ]
    noted = {note.index for note in notes}
    risks = [
        _with_blind_advice(Note(index, "risky"), mistake)
        for index, mistake in sorted(judged.items())
        if mistake and index not in noted
    ]
    return replace(
        hindsight,
        notes=tuple(notes),
        risks=tuple(risks),
        steps=tuple(
            replace(step, cost=None) if index in unjudged and step.cost else replace(step, unlucky=index in unlucky)
            for index, step in enumerate(hindsight.steps)
        ),
        complete=hindsight.complete and not unjudged,
        blind=True,
    )


def _with_blind_advice(note: Note, mistake: Mistake | None) -> Note:
    """Replaces a note's advice. Hindsight's better move may be better only for someone who knows the hidden cards."""
    if mistake is None or note.kind == "unknown":
        return note
    return replace(note, better=mistake.better, average_cost=mistake.average_cost)


def _undos_out_of_bad_luck(tree: GameTree, hindsight: Review, unlucky_losses: set[int]) -> set[int]:
    """Returns the undos that only bad luck made necessary.

    In practice a draw can be undone, so a player can back out of a game that only the cards lost.
    """
    undos, loss = set(), None
    for index, step in enumerate(hindsight.steps):
        if index in unlucky_losses:
            loss = index
        elif loss is not None and index in tree.taken_back:
            if step.cost:
                undos.add(index)
            if tree.taken_back[index] == loss:
                loss = None
    return undos
