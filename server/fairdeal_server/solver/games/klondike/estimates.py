"""How far a Klondike state is from a win: a bound, a forecast, and a guess that finds some win soonest.

The first two play an easier game, in which a card that is in the way may be set aside for one detour, and goes home
from there when its turn comes. In the real game it costs at least that: a pile's card has to be moved, and a card of
the waste moved or drawn again. Cards that have moved already count as set aside, at no cost.

The bound leaves out the stock, and is never too high. The forecast is much closer, but can be too high, so it proves
nothing: it doesn't think of setting one low card aside early, in place of several that are drawn onto it.
"""

from fairdeal_server.solver.games.klondike.kernels import face_down, top_of_waste, unmoved, unpacked
from fairdeal_server.solver.games.vineyard.kernels import in_play
from fairdeal_server.solver.search.kernels.card_sets import CARDS, LOWER_IN_SUIT, ONE_SUIT, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import HIGH, LOW, scramble
from fairdeal_server.solver.search.kernels.instructions import count, highest, lowest

# The rows of `neighbours`, which has a set for each card: those that lay over it at the start, and those under it. In
# the talon, a card lies over those that are drawn before it.
OVER, UNDER = range(2)

_COST_BITS = 6  # An entry of the memo is `key << _COST_BITS | cost`, or 0.


@helper
def _is_free(card: int, standing: int, drawn: int, neighbours: Words, talon: int) -> bool:
    """Returns whether the card can be reached with nothing set aside, and nothing drawn that stays in the waste."""
    if drawn >> card & 1:
        return not neighbours[OVER, card] & standing & drawn
    if talon >> card & 1:
        return not neighbours[UNDER, card] & standing & ~drawn
    return not neighbours[OVER, card] & standing


@helper
def _tangled(standing: int, drawn: int, neighbours: Words, talon: int) -> int:
    """Drops the cards that can go home first or last of all."""
    before = 0
    while standing != before:
        before = standing
        for suit in range(4):
            cards = standing & ONE_SUIT << 13 * suit
            while cards and _is_free(lowest(cards), standing, drawn, neighbours, talon):
                standing ^= cards & -cards
                cards &= cards - 1
            while cards and not neighbours[UNDER, highest(cards)] & standing:
                standing ^= 1 << highest(cards)
                cards &= standing
    return standing


@helper
def _fewest_to_lift(standing: int, drawn: int, neighbours: Words, talon: int, memo: Words) -> int:
    """Returns the fewest of these cards to set aside, so that the rest go straight home. `drawn` is the waste's set.

    It tries each suit to dig for next.
    """
    standing = _tangled(standing, drawn, neighbours, talon)
    if not standing:
        return 0
    key = standing | count(standing & drawn) << CARDS
    slot = scramble(key, 0) & (len(memo) - 1)
    if memo[slot] >> _COST_BITS == key:
        return int(memo[slot] & ((1 << _COST_BITS) - 1))
    best = CARDS
    for suit in range(4):
        cards = standing & ONE_SUIT << 13 * suit
        if not cards:
            continue
        card, bit = lowest(cards), cards & -cards
        in_the_way, now_drawn = neighbours[OVER, card] & standing, drawn
        if bit & drawn:
            in_the_way &= drawn
        elif bit & talon:
            now_drawn = drawn | neighbours[UNDER, card]
            in_the_way = _over_lower_of_suit(standing & now_drawn & ~drawn, standing & now_drawn, neighbours)
        if count(in_the_way) < best:
            later = _fewest_to_lift(standing & ~in_the_way & ~bit, now_drawn, neighbours, talon, memo)
            best = min(best, count(in_the_way) + later)
    memo[slot] = key << _COST_BITS | best
    return best


@helper
def _over_lower_of_suit(cards: int, standing: int, neighbours: Words) -> int:
    """Returns those of the cards that lie over a lower one of their suit, and so must be set aside in any case."""
    found = 0
    while cards:
        card = lowest(cards)
        if neighbours[UNDER, card] & standing & LOWER_IN_SUIT[card]:
            found |= 1 << card
        cards &= cards - 1
    return found


@kernel
def lifts(
    states: Words, order: Words, neighbours: Words, talon: int, with_stock: bool, memo: Words, estimates: Words
) -> None:
    """Writes the forecast, or without the stock, the bound."""
    for row in range(len(states)):
        low, high, waste = unpacked(states[row, LOW], states[row, HIGH])
        standing = unmoved(low, high)
        top = top_of_waste(standing & talon, waste, order)
        drawn = top | neighbours[UNDER, lowest(top)] if top else 0
        if not with_stock:
            standing &= drawn | ~talon
        must_move = _over_lower_of_suit(standing & (drawn | ~talon), standing, neighbours)
        estimates[row] = count(must_move) + _fewest_to_lift(standing & ~must_move, drawn, neighbours, talon, memo)


@kernel
def guess(states: Words, supports: Words, talon: int, estimates: Words) -> None:
    """Counts the cards in play, and more for those that are face down or in the talon."""
    for row in range(len(states)):
        low, high, _ = unpacked(states[row, LOW], states[row, HIGH])
        hidden = count(face_down(low, high, supports))
        estimates[row] = count(in_play(low, high)) + 4 * hidden + count(unmoved(low, high) & talon)
