"""A review as it goes on the wire, and what is left of it while its deal is secret."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairdeal_protocol import replies, rows
from fairdeal_server.play.record import GameInfo
from fairdeal_server.solver.answers import Note, Review


def review_view(info: GameInfo, found: Review, *, is_last_try: bool) -> replies.Review:
    def note_rows(notes: Sequence[Note]) -> list[rows.ReviewNote]:
        return [
            rows.ReviewNote(
                note.index,
                note.kind,
                note.cost,
                note.better,
                move=found.steps[note.index].move,
                taken_back=found.steps[note.index].taken_back,
                average_cost=note.average_cost,
            )
            for note in notes
        ]

    assert info.result
    is_split = found.complete and info.result.status == "won"
    return replies.Review(
        game=info.id,
        verdict=found.verdict,
        par=found.par,
        par_proven=found.par_proven,
        losing_move=found.losing_move,
        notes=note_rows(found.notes),
        complete=found.complete,
        withheld=False,
        steps=[
            rows.ReviewStep(
                move=each.move, verdict=each.verdict, cost=each.cost, unlucky=each.unlucky, taken_back=each.taken_back
            )
            for each in found.steps
        ],
        finishing=not (found.complete or is_last_try),
        blind=found.blind,
        risks=note_rows(found.risks),
        mistakes=sum(step.cost or 0 for step in found.steps if not step.unlucky) if is_split else None,
        luck=sum(step.cost or 0 for step in found.steps if step.unlucky) if is_split else None,
    )


def withheld(review: replies.Review, *, has_unseen_cards: bool) -> replies.Review:
    """Says where the game went wrong, and not what was better.

    Whether a position can be won depends on the cards that the game never showed. With any of those, only the poor
    bets of the line that was kept are told, as they are judged without them.
    """
    notes, risks = ([replace(note, better=None) for note in some] for some in (review.notes, review.risks))
    review = replace(review, withheld=True, notes=notes, risks=risks)
    if not has_unseen_cards:
        return review
    poor_bets = [replace(note, kind="risky") for note in notes if note.average_cost and not note.taken_back]
    return replace(
        review,
        losing_move=None,
        notes=[],
        risks=sorted([*risks, *poor_bets], key=lambda note: note.index),
        steps=[replace(step, verdict="unknown", unlucky=False) for step in review.steps],
    )
