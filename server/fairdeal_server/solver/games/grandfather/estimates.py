"""How far a state of Tvete's Grandfather is from a win: a bound that is never too high, and a guess."""

from fairdeal_server.solver.games.grandfather.kernels import top_of_waste
from fairdeal_server.solver.search.kernels.card_sets import CARDS, EVERY_CARD, LOWER_IN_SUIT, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import LOW, scramble
from fairdeal_server.solver.search.kernels.instructions import count

_COST_BITS = 6  # an entry of the memo is `(low + 1) << _COST_BITS | cost`, or 0


@helper
def _tidied(low: int, order: Words, stock: Words) -> tuple[int, int]:
    """Lifts the waste's cards that cover a lower one of their suit, and counts them. Then sends home what can go."""
    drawn, waste, lifted = low >> CARDS, 0, 0
    for index in range(drawn):
        card = order[index]
        if low >> card & 1:
            if waste & LOWER_IN_SUIT[card]:
                lifted += 1
            else:
                waste |= 1 << card
    for index in range(drawn - 1, -1, -1):
        card = order[index]
        if waste >> card & 1:
            if stock[drawn] & LOWER_IN_SUIT[card]:
                break
            waste ^= 1 << card
    return waste | drawn << CARDS, lifted


@helper
def _fewest_to_lift(low: int, order: Words, stock: Words, memo: Words) -> int:
    """Returns the fewest lifts that win.

    With room to spare, the only choice is whether to lift the waste's top card or to draw.
    """
    low, lifted = _tidied(low, order, stock)
    drawn = low >> CARDS
    if drawn == len(order):
        return lifted
    slot = scramble(low, 0) & (len(memo) - 1)
    if memo[slot] >> _COST_BITS == low + 1:
        return lifted + int(memo[slot] & ((1 << _COST_BITS) - 1))
    best = _fewest_to_lift((low | 1 << order[drawn]) + (1 << CARDS), order, stock, memo)
    if best > 1 and low & EVERY_CARD:
        best = min(best, 1 + _fewest_to_lift(low ^ 1 << top_of_waste(low, order), order, stock, memo))
    memo[slot] = (low + 1) << _COST_BITS | best
    return lifted + best


@kernel
def bound(states: Words, order: Words, stock: Words, memo: Words, estimates: Words) -> None:
    """Writes the detours that each state would need if there were always an empty pile."""
    for row in range(len(states)):
        estimates[row] = _fewest_to_lift(states[row, LOW], order, stock, memo)


@kernel
def guess(states: Words, order: Words, estimates: Words) -> None:
    """Writes a score for each state that favours a small waste, which nearly always wins."""
    for row in range(len(states)):
        low = states[row, LOW]
        estimates[row] = 2 * count(low & EVERY_CARD) + len(order) - (low >> CARDS)
