"""Sets of cards as the bits of an integer. A card's number is 13 times its suit, plus its rank from 0."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]

# numba compiles a helper once more for each literal that it is called with. It doesn't take this for a literal.
ZERO = cast(int, np.int64(0))

CARDS = 52
EVERY_CARD = (1 << CARDS) - 1
ONE_SUIT = (1 << 13) - 1
ACES = sum(1 << 13 * suit for suit in range(4))
KINGS = sum(1 << (13 * suit + 12) for suit in range(4))

SUIT_OF = np.array([ONE_SUIT << (card // 13 * 13) for card in range(CARDS)], np.int64)
LOWER_IN_SUIT = np.array([int(SUIT_OF[card]) & ((1 << card) - 1) for card in range(CARDS)], np.int64)
HIGHER_RANKS = np.array([sum(1 << other for other in range(CARDS) if other % 13 > card % 13) for card in range(CARDS)])
