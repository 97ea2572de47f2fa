"""Plays Tvete's Grandfather to its end by a rule of thumb that never looks at a card before it is drawn."""

from fairdeal_server.solver.search.kernels.card_sets import KINGS, LOWER_IN_SUIT, ONE_SUIT, SUIT_OF, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.instructions import count, highest

STUCK = 40  # the detours that a lost game is counted as, on top of those already made

_ONE_RANK = KINGS >> 12


@helper
def _in_piles(unplayed: int) -> int:
    """Returns the cards in the piles.

    A suit is home up to its lowest card in the waste or stock, and its other cards are in the piles.
    """
    cards = 0
    for suit in range(4):
        of_suit = unplayed & ONE_SUIT << 13 * suit
        cards |= -(of_suit & -of_suit) & ONE_SUIT << 13 * suit
    return cards & ~unplayed


@helper
def _is_in_the_way(top: int, under: int, unseen: int) -> bool:
    """Returns whether leaving this card on the waste is likely to cost more than the move that lifts it.

    Until a card has gone home, every higher one of its suit that is drawn onto it has to be lifted. That goes for the
    card under it too, the more so if that one could go home sooner. The weights were fitted on random deals.
    """
    waits_for = count(unseen & LOWER_IN_SUIT[top])
    harm = 35 * (count(unseen & SUIT_OF[top]) - waits_for)
    if under >= 0:
        under_waits_for = count(unseen & LOWER_IN_SUIT[under])
        under_harms = count(unseen & SUIT_OF[under]) - under_waits_for
        harm += 64 * under_harms * waits_for // (waits_for + 5 * under_waits_for + 1)
    return harm > 104


@helper
def _play_out(waste: Words, size: int, joined: int, order: Words, piles: int, strict: bool, lifts: int) -> int:
    in_waste, unseen = 0, 0
    for index in range(size):
        in_waste |= 1 << waste[index]
    for index in range(len(order)):
        unseen |= 1 << order[index]
    drawn, detours = 0, 0
    while True:
        # The first draw may be made before cards have gone home, so that such a choice can be judged too.
        while size and (drawn or lifts >= 0) and not (in_waste | unseen) & LOWER_IN_SUIT[waste[size - 1]]:
            size -= 1
            in_waste ^= 1 << waste[size]
        in_piles = _in_piles(in_waste | unseen)
        joined &= in_piles
        has_parent = in_piles >> 1 & ~KINGS
        joinable = in_piles & has_parent & ~joined
        if size:
            top = waste[size - 1]
            if not drawn and lifts < 0:
                lifting = False
            elif strict or not unseen:
                lifting = True
            elif not drawn:
                lifting = lifts > 0
            else:
                under = waste[size - 2] if size > 1 else -1
                lifting = in_waste & LOWER_IN_SUIT[top] != 0 or _is_in_the_way(top, under, unseen)
            has_room = has_parent >> top & 1 != 0 or count(in_piles) - count(joined) < piles
            if lifting and (has_room or joinable):
                if not has_room:
                    # The highest card goes home last, so joining it keeps a pile free the longest.
                    rank = _ONE_RANK << 11
                    while not joinable & rank:
                        rank >>= 1
                    joined |= 1 << highest(joinable & rank)
                    detours += 1
                joined |= has_parent & 1 << top
                size, in_waste, lifts, detours = size - 1, in_waste ^ 1 << top, max(lifts - 1, 0), detours + 1
                continue
        if not unseen:
            return detours + STUCK if size else detours
        if strict:
            joined, detours = joined | joinable, detours + count(joinable)
        card = order[drawn]
        waste[size] = card
        size, drawn, in_waste, unseen = size + 1, drawn + 1, in_waste | 1 << card, unseen ^ 1 << card


@kernel
def play_out(
    waste: Words, joined: int, orders: Words, piles: int, strict: bool, lifts: int, scratch: Words, detours: Words
) -> None:
    """Writes the detours to the end, for each order of the stock. `joined` is the set of the cards on their parents.

    Before the first draw, `lifts` cards are played from the waste. With -1, the draw is the very next move.
    """
    for row in range(len(orders)):
        for index in range(len(waste)):
            scratch[index] = waste[index]
        detours[row] = _play_out(scratch, len(waste), joined, orders[row], piles, strict, lifts)
