"""An honest player of Vineyard or FreeCell that looks at many positions, and walks to the one that it likes best.

It has the tastes of the crowd that rates deals, sees much further, may count its moves, and undoes when it is stuck.
"""

import heapq
import random

import numpy as np

from fairdeal_rules.cards import DECK
from fairdeal_rules.moves import spell
from fairdeal_server.solver.games.freecell import kernels as freecell
from fairdeal_server.solver.games.vineyard.crowd import draw_crowd
from fairdeal_server.solver.games.vineyard.crowd_kernels import PATIENCE, WHIM, dislike_of
from fairdeal_server.solver.games.vineyard.kernels import WON, write_moves
from fairdeal_server.solver.games.vineyard.space import VineyardSpace
from fairdeal_server.solver.search.kernels.card_sets import ZERO, Words
from fairdeal_server.solver.search.kernels.compiling import kernel
from fairdeal_server.solver.search.kernels.frontier import COLUMNS, HIGH, LOW, MOVE, PARENT, SPENT, scramble

_STATES, _MOST_MOVES, _TRIES = 1 << 16, 64, 4


@kernel
def _look(
    player: Words, sight: int, thrift: int, supports: Words, piles: int, cells: int, states: Words, stood_on: int
) -> tuple[int, int]:
    """The row of the best state in sight of the last one stood on, or -1, and how much the player dislikes it."""
    seen = set()
    for row in range(stood_on):
        seen.add(scramble(states[row, LOW], states[row, HIGH]))
    children = np.empty((_MOST_MOVES, COLUMNS), np.int64)
    queue, used, best = [(ZERO, ZERO, stood_on - 1)], stood_on, (ZERO + (1 << 62), ZERO, ZERO - 1)
    for _ in range(sight):
        if not queue or used + len(children) > len(states):
            break
        row = heapq.heappop(queue)[2]
        if cells:
            moves = freecell.write_moves(states, row, supports, piles, cells, children, ZERO)
        else:
            moves = write_moves(states, row, supports, piles, children, ZERO)
        for child in range(moves):
            low, high = children[child, LOW], children[child, HIGH]
            if scramble(low, high) not in seen:
                seen.add(scramble(low, high))
                for column in range(COLUMNS):
                    states[used, column] = children[child, column]
                states[used, PARENT] = row
                if cells:
                    low, high, _ = freecell.unpacked(low, high)
                if low == WON and high == WON:
                    return used, 0
                dislike = dislike_of(low, high, supports, player) + thrift * states[used, SPENT]
                entry = (dislike, scramble(low + player[WHIM], high), used)
                heapq.heappush(queue, entry)
                best, used = entry if entry < best else best, used + 1  # numba has no min of tuples
    return best[2], best[0] - thrift * states[best[2], SPENT]


def lookahead_log(space: VineyardSpace, chance: random.Random, sight: int, thrift: int) -> list[str] | None:
    """None for a loss. `thrift` is how much it minds each move that sends no card home."""
    position, log = space.start, []
    piles, cells = len(position.tableau), len(position.cells)
    for move in space.safe_moves(space.start):
        position = position.after(move)
        log.append(spell(*move))
    states = np.zeros((_STATES, COLUMNS), np.int64)
    states[0, LOW], states[0, HIGH] = space.encode(position)
    stood_on = [(position, 0)]  # each with the moves that led to it from the one before
    for player in draw_crowd(str(chance.random()), _TRIES):
        record, patience = 1 << 62, player[PATIENCE]
        while patience:
            row, dislike = _look(player, sight, thrift, space.supports, piles, cells, states, len(stood_on))
            if row < 0:
                break
            walk = []
            while row >= len(stood_on):
                walk.append(states[row].tolist())
                row = walk[-1][PARENT]
            for state in reversed(walk):
                position = stood_on[-1][0]
                moves = list(space.moves(position, state[MOVE], (state[LOW], state[HIGH])))
                for move in moves:
                    position = position.after(move)
                log += [spell(*move) for move in moves]
                states[len(stood_on)] = state
                stood_on.append((position, len(moves)))
            if position.home == len(DECK):
                return log
            record, patience = min(record, dislike), player[PATIENCE] if dislike < record else patience - 1
        for _ in range(chance.randint(len(stood_on) // 2, len(stood_on) - 1)):
            log += ["undo"] * stood_on.pop()[1]
    return None
