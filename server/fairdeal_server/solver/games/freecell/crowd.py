"""Rates a FreeCell deal by a crowd of Vineyard's short-sighted players. They mind a full cell as they do a pile."""

from collections.abc import Iterator

import numpy as np

from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.freecell.kernels import unpacked, write_moves
from fairdeal_server.solver.games.freecell.space import FreeCellSpace
from fairdeal_server.solver.games.vineyard import crowd as vineyard
from fairdeal_server.solver.games.vineyard.crowd_kernels import (
    PATIENCE,
    SIGHT,
    SLOTS,
    STATES,
    begin_looking,
    dislike_of,
    drop_first,
    is_new,
    queue_state,
    row_and_dislike,
)
from fairdeal_server.solver.games.vineyard.kernels import WON
from fairdeal_server.solver.search.kernels.card_sets import CARDS, ZERO, Words
from fairdeal_server.solver.search.kernels.compiling import kernel
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW

TASTES = {**vineyard.TASTES, SIGHT: (80, 120)}
CROWD = vineyard.draw_crowd("freecell raters", 100, TASTES)


def outcomes(variant: Variant, start: Layout, crowd: Words = CROWD) -> Iterator[bool]:
    """Yields whether each player wins. Each plays only when asked for."""
    space = FreeCellSpace(variant, start)
    for move in space.safe_moves(start):
        start = start.after(move)
    states, children = np.zeros((STATES, COLUMNS), np.int64), np.empty((space.most_moves, COLUMNS), np.int64)
    table, heap = np.empty(SLOTS, np.int64), np.empty(STATES, np.int64)
    states[0, LOW], states[0, HIGH] = space.encode(start)
    piles, cells = len(start.tableau), len(start.cells)
    for player in crowd:
        yield start.home == CARDS or _wins(player, space.supports, piles, cells, states, children, table, heap)


@kernel
def _wins(
    player: Words, supports: Words, piles: int, cells: int, states: Words, children: Words, table: Words, heap: Words
) -> bool:
    """Is Vineyard's `wins` with this game's moves. numba can't cache a kernel that takes them as an argument."""
    stood_on, record, patience = ZERO + 1, 1 << 62, player[PATIENCE]
    while patience and stood_on < STATES // 2:
        begin_looking(states, stood_on, table)
        used, queued, row, best = stood_on, ZERO, stood_on - 1, 1 << 62
        for _ in range(player[SIGHT]):
            for child in range(write_moves(states, row, supports, piles, cells, children, ZERO)):
                states[used, LOW], states[used, HIGH] = children[child, LOW], children[child, HIGH]
                low, high, _ = unpacked(children[child, LOW], children[child, HIGH])
                if low == WON and high == WON:
                    return True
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
