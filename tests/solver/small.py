"""Endgames small enough to search in full, and that search, which knows only the rules."""

import random
from collections import defaultdict, deque

from fairdeal_rules.cards import card_of
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move


def small_position(variant, seed, cards=12):
    """Few piles, so that room is short, and uneven foundations, so that not every card is safe to send home."""
    chance = random.Random(seed)
    foundations, left = [13] * 4, []
    for _ in range(cards):
        suit = chance.randrange(4)
        left.append(card_of(foundations[suit], suit))
        foundations[suit] -= 1
    chance.shuffle(left)
    if variant.has_face_down:
        return _with_face_down(left, tuple(foundations), chance)
    if not variant.has_stock:
        piles = chance.choice((1, 2, 2, 3) if variant.cells else (3, 4, 4, 5))
        tableau = [[] for _ in range(piles)]
        for card in left:
            chance.choice(tableau).append(card)
        cells = (None,) * chance.choice((1, 1, 2, 4)) if variant.cells else ()
        return Layout(tuple(map(tuple, tableau)), tuple(foundations), cells=cells)
    piles, drawn = chance.choice((1, 2, 2, 3)), chance.choice((0, 3, 6))
    tableau, rest = tuple((card,) for card in left[:piles]), tuple(left[piles:])
    return Layout(tableau, tuple(foundations), stock=rest[drawn:], waste=rest[:drawn])


def _with_face_down(cards, foundations, chance):
    talon, drawn, count = chance.choice((3, 4, 5)), chance.choice((0, 2)), chance.choice((3, 4))
    piles = [tuple(cards[talon + first :: count]) for first in range(count)]
    return Layout(
        tuple(pile[-1:] for pile in piles),
        foundations,
        stock=tuple(cards[drawn:talon]),
        waste=tuple(cards[:drawn]),
        face_down=tuple(pile[:-1] for pile in piles),
    )


def distances(variant, start):
    """The fewest moves to a win, or None, for every position that legal moves reach. Keyed by `with_sorted_piles`."""
    comes_from, waiting = defaultdict(list), [start.with_sorted_piles()]
    found = {waiting[0]: None}
    while waiting:
        position = waiting.pop()
        for move in map(read_move, variant.legal(position)):
            if len(variant.single_moves(position, move)) > 1:  # It only stands for moves that are tried anyway.
                continue
            reached = position.after(move).with_sorted_piles()
            comes_from[reached].append(position)
            if reached not in found:
                found[reached] = None
                waiting.append(reached)
    nearest = deque((position, 0) for position in found if position.home == 52)
    while nearest:
        position, moves = nearest.popleft()
        if found[position] is None:
            found[position] = moves
            nearest.extend((earlier, moves + 1) for earlier in comes_from[position])
    return found


def after_line(variant, position, line):
    for text in line:
        assert text in variant.legal(position)
        position = position.after(read_move(text))
    return position
