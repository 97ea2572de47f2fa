"""Random numbers from integer arithmetic alone, so that a seed gives the same ones on every machine and numpy."""

import hashlib

import numpy as np

from fairdeal_server.solver.search.kernels.card_sets import Words


def random_words(label: str, rows: int, columns: int) -> Words:
    """Returns a table of numbers below 2**32 that depends only on the label.

    More rows leave the first ones as they were.
    """
    stream = hashlib.shake_128(label.encode()).digest(4 * rows * columns)
    return np.frombuffer(stream, "<u4").astype(np.int64).reshape(rows, columns)
