"""A short-sighted player of Vineyard. It looks at a few positions, best first, and walks to the one it likes best.

It never undoes. All is in integers, so a player's game is the same on every machine.
"""

from fairdeal_server.solver.games.vineyard.kernels import FLOOR, WON, in_play, lies_on, next_home, on_top, write_moves
from fairdeal_server.solver.search.kernels.card_sets import HIGHER_RANKS, SUIT_OF, ZERO, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import HIGH, LOW, scramble
from fairdeal_server.solver.search.kernels.instructions import count, lowest

# The columns of a player. The first six are how much it dislikes each thing that `dislike_of` counts.
IN_PLAY, PILES, ABOVE_LOWER, ON_LOWER, ABOVE_OWN_SUIT, COVER, SIGHT, PATIENCE, WHIM = range(9)
TRAITS = 9

STATES = 2048  # that one decision may hold, with those that the player has stood on
SLOTS = 2 * STATES

_INDEX_BITS, _WHIM_BITS = 12, 8  # a queue entry is its dislike, then a whim that settles ties, then its state's row


@helper
def dislike_of(low: int, high: int, supports: Words, player: Words) -> int:
    tops, wanted = on_top(low, high, supports), next_home(low, high)[0]
    piles, above_lower, on_lower, above_own_suit, cover = count(tops), 0, 0, 0, 0
    while tops:
        card, passed, last, depth = lowest(tops), 0, 0, 0
        tops &= tops - 1
        while card != FLOOR:
            higher = passed & HIGHER_RANKS[card]
            above_lower |= higher
            on_lower |= higher & last
            above_own_suit |= higher & SUIT_OF[card]
            cover += depth * (wanted >> card & 1)
            last = 1 << card
            passed, depth = passed | last, depth + 1
            card = lies_on(card, low, high, supports)
    return int(
        player[IN_PLAY] * count(in_play(low, high))
        + player[PILES] * piles
        + player[ABOVE_LOWER] * count(above_lower)
        + player[ON_LOWER] * count(on_lower)
        + player[ABOVE_OWN_SUIT] * count(above_own_suit)
        + player[COVER] * cover
    )


@helper
def is_new(states: Words, row: int, table: Words) -> bool:
    """Enters the row in the table, unless its state is there."""
    low, high = states[row, LOW], states[row, HIGH]
    slot = scramble(low, high) & (SLOTS - 1)
    while table[slot] >= 0:
        if states[table[slot], LOW] == low and states[table[slot], HIGH] == high:
            return False
        slot = (slot + 1) & (SLOTS - 1)
    table[slot] = row
    return True


@helper
def _push(heap: Words, size: int, entry: int) -> None:
    while size and heap[(size - 1) >> 1] > entry:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size] = entry


@helper
def drop_first(heap: Words, size_after: int) -> None:
    entry, place, child = heap[size_after], 0, 1
    while child < size_after:
        if child + 1 < size_after and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= entry:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = entry


@helper
def begin_looking(states: Words, stood_on: int, table: Words) -> None:
    """Forgets all that the player has seen, except the states that it has stood on."""
    for slot in range(SLOTS):
        table[slot] = -1
    for row in range(stood_on):
        is_new(states, row, table)


@helper
def queue_state(states: Words, row: int, dislike: int, player: Words, heap: Words, queued: int) -> int:
    """Queues a state that the player has just seen, and returns its entry."""
    whim = scramble(states[row, LOW] + player[WHIM], states[row, HIGH]) & ((1 << _WHIM_BITS) - 1)
    entry = (dislike << _WHIM_BITS | whim) << _INDEX_BITS | row
    _push(heap, queued, entry)
    return entry


@helper
def row_and_dislike(entry: int) -> tuple[int, int]:
    return entry & ((1 << _INDEX_BITS) - 1), entry >> (_INDEX_BITS + _WHIM_BITS)


@kernel
def wins(player: Words, supports: Words, piles: int, states: Words, children: Words, table: Words, heap: Words) -> bool:
    """Returns whether the player wins from the state in the first row.

    It gives up when it has long seen nothing better.
    """
    stood_on, record, patience = ZERO + 1, 1 << 62, player[PATIENCE]
    while patience and stood_on < STATES // 2:
        begin_looking(states, stood_on, table)
        used, queued, row, best = stood_on, ZERO, stood_on - 1, 1 << 62
        for _ in range(player[SIGHT]):
            for child in range(write_moves(states, row, supports, piles, children, ZERO)):
                low, high = children[child, LOW], children[child, HIGH]
                if low == WON and high == WON:
                    return True
                states[used, LOW], states[used, HIGH] = low, high
                if is_new(states, used, table):
                    entry = queue_state(states, used, dislike_of(low, high, supports, player), player, heap, queued)
                    used, queued, best = used + 1, queued + 1, min(best, entry)
            if not queued or used + len(children) >= STATES:
                break
            row, queued = row_and_dislike(heap[0])[0], queued - 1
            drop_first(heap, queued)
        if used == stood_on:
            return False
        row, dislike = row_and_dislike(best)
        states[stood_on, LOW], states[stood_on, HIGH] = states[row, LOW], states[row, HIGH]
        stood_on += 1
        patience = player[PATIENCE] if dislike < record else patience - 1
        record = min(record, dislike)
    return False
