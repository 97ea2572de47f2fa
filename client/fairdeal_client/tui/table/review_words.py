"""A review in the player's words."""

from fairdeal_client.tui.capabilities import Capabilities
from fairdeal_client.tui.table.moves import describe
from fairdeal_client.wording import counted
from fairdeal_protocol.replies import Replay, Review
from fairdeal_protocol.rows import Layout, ReviewNote


def summary(review: Review, replay: Replay) -> str:
    if review.verdict == "unwinnable":
        return "This deal couldn't be won, however it was played."
    if review.losing_move is not None:
        return f"The game was lost at step {review.losing_move + 1}; n goes there."
    slow = [note for note in review.notes if note.kind == "slow"]
    gaps = "" if review.complete else " The solver ran out of time on some moves."
    if slow:
        cost = sum(note.cost or 0 for note in slow)
        return f"{counted(len(slow), 'move')} made the game longer, by {cost} in all; n goes to each.{gaps}"
    if gaps:
        return f"No mistake was found.{gaps}"
    return "No move was wasted." if replay.status == "won" else "The game could still be won when it ended."


def note_words(capabilities: Capabilities, cards: Layout, note: ReviewNote, review: Review) -> str:
    if note.kind == "losing":
        verdict = "After this move the game couldn't be won."
    elif note.kind == "slow":
        verdict = f"This cost {counted(note.cost, 'move')}." if note.cost else "This made the game longer."
    else:
        return "The solver couldn't judge this move in time."
    if note.better:
        return f"{verdict} Better: {describe(capabilities, cards, note.better)}."
    return f"{verdict} Better moves show once the day closes." if review.withheld else verdict
