"""A review in the player's words."""

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.table.moves import describe
from fairdeal_client.wording import counted
from fairdeal_protocol.replies import Replay, Review
from fairdeal_protocol.rows import Layout, ReviewNote, ReviewStep

_OUTCOMES = {
    "losing": "after that move the game can't be won",
    "slow": "that move makes the game longer too",
    "risky": "on average that move costs more than the best",
}


def move_number(replay: Replay, index: int) -> str:
    """Returns the move's number as the player's counter had it: "12", or "12–15" for an auto, which counts each of its
    cards.
    """
    first, last = replay.layouts[index].moves + 1, replay.layouts[index + 1].moves
    return str(first) if first == last else f"{first}–{last}"


def summary(review: Review, replay: Replay) -> str:
    gaps = " The solver ran out of time on some moves." if not review.complete else ""
    return _findings(review, replay) + (" The solver is still at work." if review.finishing else gaps)


def _findings(review: Review, replay: Replay) -> str:
    if review.verdict == "unwinnable":
        return "This deal couldn't be won, however it was played."
    if review.losing_move is not None:
        cause = ", by bad luck" if review.steps and review.steps[review.losing_move].unlucky else ""
        return f"The game was lost at move {move_number(replay, review.losing_move)}{cause}."
    if review.blind and review.mistakes is not None and (over := review.mistakes + (review.luck or 0)):
        # A par that wasn't proven may be longer than the win that the review compares with.
        best = f"the shortest win found ({review.par})" if review.par and review.par != replay.par else "par"
        return f"{counted(over, 'move')} over {best}: {review.mistakes} from mistakes, {review.luck} from luck."
    if slow := [note for note in review.notes if note.kind == "slow"]:
        return f"{counted(len(slow), 'move')} made the game longer, by {sum(note.cost or 0 for note in slow)} in all."
    if not review.complete:
        return "No move was found to have lost the game, or made it longer."
    if replay.status == "won":
        return "No move was wasted."
    if review.steps and review.steps[-1].verdict == "unknown":
        return "Whether it could still be won stays secret while others can play this deal."
    return "The game could still be won when it ended."


def note_words(capabilities: Capabilities, cards: Layout, note: ReviewNote, review: Review, *, reveals: bool) -> str:
    """Puts a review's note into words. The better move is the answer to a puzzle, so it shows only when asked for."""
    if note.kind == "losing":
        verdict = f"After this move the game couldn't be won{', but it was taken back' if note.taken_back else ''}."
    elif note.kind == "slow":
        verdict = f"This cost {counted(note.cost, 'move')}." if note.cost else "This made the game longer."
    elif note.kind == "risky" and note.better == "w-f" and cards.waste and cards.waste[-1][0] == "A":
        verdict = "This left an ace in the waste."
    elif note.kind == "risky":
        verdict = f"A poor bet: on average it costs {note.average_cost} moves."
    elif review.finishing:
        return "The solver is still at work on this move."
    else:
        return "The solver couldn't judge this move in time."
    if note.better and reveals:
        return f"{verdict} Better: {describe(capabilities, cards, note.better)}."
    if note.better:
        return f"{verdict} Is there a better one? r tries, b shows."
    return f"{verdict} Better moves show once nobody can compete on this deal." if review.withheld else verdict


def luck_words(step: ReviewStep) -> str:
    price = counted(step.cost, "move") if step.cost else "the game"
    return f"Bad luck: this cost {price}, but it was no mistake on what could be seen."


def outcome_words(outcome: str) -> str:
    """Says what the server made of an answer to a puzzle."""
    if outcome == "solved":
        return "Solved! No move is better. Play on, or go back to the review with esc."
    words = (
        f"Not yet: {_OUTCOMES[outcome]}." if outcome in _OUTCOMES else "The solver couldn't judge that move in time."
    )
    return f"{words} z takes it back."
