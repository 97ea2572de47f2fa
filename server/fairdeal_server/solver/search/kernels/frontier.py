"""What a best-first search keeps: the states seen, a hash table over them, and a queue of buckets.

A node is a row number. Row 0 is unused, so that 0 can mean none.
"""

import numpy as np
from numpy.typing import NDArray

from fairdeal_server.solver.search.kernels.card_sets import Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.instructions import prefetch

Nodes = NDArray[np.void]
Links = NDArray[np.int32]

# `next` chains a bucket of the queue. `spent` counts the detours so far.
NODE = np.dtype([("low", "i8"), ("high", "i8"), ("parent", "i4"), ("next", "i4"), ("move", "i2"), ("spent", "i4")])
SUPERSEDED = -1  # as `spent`: a later node reached this state more cheaply

# The columns of a batch. A game's kernel fills in one row for each move from each state that it is given.
LOW, HIGH, PARENT, MOVE, SPENT = range(5)
COLUMNS = 5
SELF = PARENT  # in the rows that `pop` and `admit` give, the column names the row's own node

TIES = 64  # buckets for each priority, so that the state nearest to a win goes first
BUCKETS = 1024 * TIES


@helper
def write_row(rows: Words, row: int, low: int, high: int, node: int, move: int, spent: int) -> None:
    rows[row, LOW] = low
    rows[row, HIGH] = high
    rows[row, PARENT] = node
    rows[row, MOVE] = move
    rows[row, SPENT] = spent


@helper
def scramble(low: int, high: int) -> int:
    word = low + (high ^ high >> 27) * 0x1B03738712FAD5C9
    word = (word ^ (word >> 31)) * 0x2545F4914F6CDD1D
    return (word ^ (word >> 29)) * 0x369DEA0F31A53F85 >> 32


@kernel
def admit(nodes: Nodes, used: int, table: Links, rows: Words, reopen: bool) -> int:
    """Stores the states that are new or, with `reopen`, cheaper. Moves their rows to the front, and counts them."""
    admitted, mask = 0, len(table) - 1
    # Waiting for memory is most of the work, so ask for all of it first.
    for row in range(len(rows)):
        prefetch(table, scramble(rows[row, LOW], rows[row, HIGH]) & mask)
    for row in range(len(rows)):
        prefetch(nodes, table[scramble(rows[row, LOW], rows[row, HIGH]) & mask])
    for row in range(len(rows)):
        low, high, spent = rows[row, LOW], rows[row, HIGH], rows[row, SPENT]
        slot = scramble(low, high) & mask
        while table[slot] and (nodes[table[slot]]["low"] != low or nodes[table[slot]]["high"] != high):
            slot = (slot + 1) & mask
        if table[slot]:
            if not reopen or nodes[table[slot]]["spent"] <= spent:
                continue
            nodes[table[slot]]["spent"] = SUPERSEDED
        table[slot] = used + admitted
        node = nodes[used + admitted]
        node["low"], node["high"], node["spent"] = low, high, spent
        node["parent"], node["move"] = rows[row, PARENT], rows[row, MOVE]
        write_row(rows, admitted, low, high, used + admitted, rows[row, MOVE], spent)
        admitted += 1
    return admitted


@kernel
def rehash(nodes: Nodes, used: int, table: Links) -> None:
    mask = len(table) - 1
    for index in range(1, used):
        node = nodes[index]
        if node["spent"] != SUPERSEDED:
            slot = scramble(node["low"], node["high"]) & mask
            while table[slot]:
                slot = (slot + 1) & mask
            table[slot] = index


@kernel
def push(
    nodes: Nodes, buckets: Links, first: int, rows: Words, estimates: Words, past: int, future: int, limit: int
) -> int:
    """Queues the rows that may stay under `limit`, by `past * spent + future * estimate`. Returns the first bucket."""
    for row in range(len(rows)):
        spent, estimate = rows[row, SPENT], estimates[row]
        if spent + estimate < limit:
            bucket = min((past * spent + future * estimate) * TIES + min(estimate, TIES - 1), BUCKETS - 1)
            nodes[rows[row, SELF]]["next"] = buckets[bucket]
            buckets[bucket] = rows[row, SELF]
            first = min(first, bucket)
    return first


@kernel
def pop(nodes: Nodes, buckets: Links, first: int, rows: Words, won_low: int, won_high: int) -> tuple[int, int, int]:
    """Fills the rows with the best states. Returns their number, the first bucket, and the winning node or 0.

    A win counts only at the very head of the queue: a state before it could still lead to a shorter one.
    """
    taken = 0
    while taken < len(rows) and first < BUCKETS:
        index = buckets[first]
        if not index:
            first += 1
            continue
        node = nodes[index]
        if node["spent"] != SUPERSEDED:
            if node["low"] == won_low and node["high"] == won_high:
                return taken, first, 0 if taken else index
            write_row(rows, taken, node["low"], node["high"], index, 0, node["spent"])
            taken += 1
        buckets[first] = node["next"]
    return taken, first, 0
