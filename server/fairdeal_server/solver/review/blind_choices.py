"""Judges one choice in Tvete's Grandfather on what its player could see, over reshuffles of the cards then unseen."""

from typing import NamedTuple

import numpy as np

from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.moves import EMPTY_PILE, FOUNDATION, read_move, spell
from fairdeal_server.solver.games.grandfather.careful import outlook
from fairdeal_server.solver.review.game_tree import Branch

# A mistake costs at least MARGIN moves on average, even with NOISE standard errors taken off. The margin allows for
# the flaws of the rule of thumb that plays the reshuffles out.
MARGIN = 0.3
NOISE = 4
_SHUFFLES_TO_SUSPECT, _SHUFFLES_TO_CONFIRM = 256, 2048


class Mistake(NamedTuple):
    average_cost: float
    better: str


def is_blind(branch: Branch) -> bool:
    """Returns whether the move was made with cards unseen. The last unseen card is as good as seen."""
    return branch.unseen > 1


def mistake_in(variant: Grandfather, branch: Branch) -> Mistake | None:
    """Returns the mistake in a choice, if any.

    The same choice always gets the same answer, whatever the order of the unseen cards.
    """
    position, move = branch.before, read_move(branch.moves[0])
    if move.target == FOUNDATION:  # always safe, and so is `auto`
        return None
    if move.target >= 0 and not position.tableau[move.target]:
        move = move._replace(target=EMPTY_PILE)
    played, peeked = spell(*move), len(position.stock) - branch.unseen

    first = outlook(variant, position, 1, _SHUFFLES_TO_SUSPECT, peeked)
    if played == "draw" and position.waste and position.waste[-1][0] == "A":
        # Sending an ace home is never worse than burying it, so that needs no margin.
        return Mistake(max(0.0, round(float((first.needed[played] - first.needed["w-f"]).mean()), 1)), "w-f")
    if first.cost(played).mean < MARGIN / 2:
        return None
    # Sending a card home only puts the choice off, so of equal moves another teaches more.
    better = min(first.needed, key=lambda text: (int(first.needed[text].sum()), read_move(text).target == FOUNDATION))
    # The move that did best on some reshuffles is flattered by them, so it is measured on fresh ones.
    second = outlook(variant, position, 2, _SHUFFLES_TO_CONFIRM, peeked)
    costs = second.needed[played] - second.needed[better]
    mean, error = float(costs.mean()), float(costs.std(ddof=1) / np.sqrt(len(costs)))
    return Mistake(round(mean, 1), better) if mean - NOISE * error >= MARGIN else None
