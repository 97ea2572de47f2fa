"""Sets of cards as the bits of an integer. A card's number is 13 times its suit, plus its rank from 0."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

Words = NDArray[np.int64]

CARDS = 52
EVERY_CARD = (1 << CARDS) - 1
ONE_SUIT = (1 << 13) - 1
KINGS = sum(1 << (13 * suit + 12) for suit in range(4))

SUIT_OF = np.array([ONE_SUIT << (card // 13 * 13) for card in range(CARDS)], np.int64)
LOWER_IN_SUIT = np.array([int(SUIT_OF[card]) & ((1 << card) - 1) for card in range(CARDS)], np.int64)


def _count(_context: Any, _cards: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _lowest(_context: Any, _cards: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _highest(_context: Any, _cards: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], context.get_constant(types.boolean, False))
        return builder.sub(context.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit


# One machine instruction each, for which numba has no public name.
count = cast(Callable[[int], int], intrinsic(_count))
lowest = cast(Callable[[int], int], intrinsic(_lowest))
highest = cast(Callable[[int], int], intrinsic(_highest))
