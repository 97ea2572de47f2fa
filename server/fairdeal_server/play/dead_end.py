"""Tells when cards can only be shuffled to and fro. It looks at open cards alone, and not for a win.

A shuffle is a move that another can reverse: its cards leave a card that they fit on, or leave their pile empty.
Every other move is progress. So all the positions that shuffles reach are dead ends, or none of them is.
"""

from fairdeal_server.rules.moves import FOUNDATION, read_move
from fairdeal_server.rules.position import Position
from fairdeal_server.rules.variant import Variant

# This runs on the event loop, so a dead end with more positions than this is not announced. Those have an empty pile,
# and are rare: 1 of the 574 dead ends that random play reached in Vineyard deals 1 to 1,199.
MOST_POSITIONS = 24


def is_dead_end(variant: Variant, position: Position, legal: list[str]) -> bool:
    """True if there are moves, but none ever gets anywhere. Most positions are settled by their first move."""
    if not legal or _has_progress(variant, position, legal):
        return False
    seen, waiting = {frozenset(position.tableau)}, [(position, legal)]
    while waiting:
        position, legal = waiting.pop()
        for text in legal:
            reached = position.after(read_move(text))
            if (piles := frozenset(reached.tableau)) in seen:
                continue
            onward = variant.legal(reached)
            if len(seen) == MOST_POSITIONS or _has_progress(variant, reached, onward):
                return False
            seen.add(piles)
            waiting.append((reached, onward))
    return True


def is_shuffle(variant: Variant, position: Position, text: str) -> bool:
    return text not in ("undo", "auto") and not _has_progress(variant, position, [text])


def _has_progress(variant: Variant, position: Position, legal: list[str]) -> bool:
    for text in legal:
        source, target, length = read_move(text)
        if source < 0 or target == FOUNDATION:
            return True
        pile = position.tableau[source]
        if len(pile) > length and pile[-length - 1] not in variant.parents[pile[-length]]:
            return True
    return False
