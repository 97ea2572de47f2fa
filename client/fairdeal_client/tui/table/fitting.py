"""Sharing a window's lines among rows of piles, and a pile's lines among its cards."""

from itertools import groupby
from math import ceil

FEWEST_LINES = 4  # for a row of piles: the key, the first card, a fold and the top card


def lines_for_row(lines: int, longest: list[int], card_height: int) -> int:
    """Returns the number of lines for the first of the rows whose longest piles these are.

    It gets an even share, so that the next row seldom moves, unless one of them needs more.
    """
    if len(longest) == 1:
        return lines
    even = min(ceil(lines / len(longest)), card_height + 8)
    for margin in (card_height + 1, 2, 1):  # the key and a gap around a whole top card, and then ever less
        need, spare = longest[0] + margin, lines - sum(max(FEWEST_LINES, cards + margin) for cards in longest[1:])
        if need <= spare:
            return max(FEWEST_LINES, need, min(even, spare))
    share = max(min(need, even), spare)
    return max(FEWEST_LINES, min(share, lines - FEWEST_LINES * (len(longest) - 1)))


def fold(count: int, room: int, first_picked: int) -> list[list[int]]:
    """Returns the cards on each line. The ends of the pile and the start of the pick are the last to be folded."""
    for wanted in ({0, first_picked}, {0}):
        for first_kept in range(count):
            line_of = [index if index in wanted or index >= first_kept else None for index in range(count)]
            if len(lines := [list(cards) for _, cards in groupby(range(count), line_of.__getitem__)]) <= room:
                return lines
    return [[count - 1]]
