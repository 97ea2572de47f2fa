"""The order of results on a board."""

from collections.abc import Sequence

from fairdeal_rules.cards import DECK
from fairdeal_server.play.record import Result

# A score has the first criterion above this, and the second below it.
SCORE_STEP = 2**32
_FIRST_LOSS = 2**24


def score(result: Result) -> int:
    """Returns the place of a result on a board: lower is better, and equal scores share a rank."""
    if result.status == "won":
        return result.moves * SCORE_STEP + result.time_ms
    return (_FIRST_LOSS + len(DECK) - result.home) * SCORE_STEP + result.moves


def is_winning_step(step: int) -> bool:
    """Returns whether `score // SCORE_STEP` is that of a win, and so its number of moves."""
    return step < _FIRST_LOSS


def shared_ranks(ordered: Sequence[object], first_rank: int = 1, offset: int = 0) -> list[int]:
    """Ranks for scores in order, where equals share one: 1, 2, 2, 4. A later page gives where it begins."""
    ranks: list[int] = []
    for index, value in enumerate(ordered):
        if index == 0:
            ranks.append(first_rank)
        elif value == ordered[index - 1]:
            ranks.append(ranks[-1])
        else:
            ranks.append(offset + index + 1)
    return ranks
