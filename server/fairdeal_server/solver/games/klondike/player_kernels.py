"""A player of Klondike who goes by rules of thumb, and sees only what a person would.

It scores each move that gets somewhere, and draws when none scores above 0. It never undoes. All is in integers, so
its game is the same on every machine.
"""

import numpy as np

from fairdeal_server.solver.search.kernels.card_sets import CARDS, ZERO, Words
from fairdeal_server.solver.search.kernels.compiling import helper, kernel
from fairdeal_server.solver.search.kernels.frontier import scramble

# The columns of a player: what it adds to a move's score for each thing, and how far its judgement strays.
TURN_UP, DEPTH, SEND_HOME, IMBALANCE, BUILD, BUILD_RANK, MAKES_PLACE, EMPTY_FOR_KING, SPLIT, DOUBT, WHIM = range(11)
TRAITS = 11

# A table has a row for each pile, with its cards from the bottom up, and one for the talon: the waste, and then the
# stock. Each row ends in its number of cards, and in how many of those are face down, or in the waste.
PILES = TALON = 7
SIZE, UNDER = 24, 25
ROW = 26
HOME = TALON + 1  # the row of the foundations, and the target of a move there

_NO_MOVE = -(1 << 30)
_DESPERATE = -1000  # what a move must score once a whole pass of the stock has brought nothing


@helper
def _fits(card: int, onto: int) -> bool:
    return card % 13 + 1 == onto % 13 and (card // 13 + 1) & 2 != (onto // 13 + 1) & 2


@helper
def _place_for(card: int, source: int, table: Words) -> int:
    """Returns a pile that takes the card, or -1."""
    for pile in range(PILES):
        size = table[pile, SIZE]
        if pile != source and (_fits(card, table[pile, size - 1]) if size else card % 13 == 12):
            return pile
    return -1


@helper
def _lead(card: int, table: Words) -> int:
    """Returns how far the card would be ahead of the other colour's foundations. At 1 or less it is safe there."""
    suit = card // 13
    return 0 if card % 13 < 2 else int(card % 13 + 1 - min(table[HOME, suit ^ 1], table[HOME, suit ^ 2]))


@helper
def _is_wanted(card: int, table: Words) -> bool:
    return bool(table[HOME, card // 13] == card % 13)


@helper
def _is_king_in_view(table: Words, seen: int) -> bool:
    """Returns whether a king that needs an empty pile lies face up, or is among the talon's first `seen` cards."""
    for pile in range(PILES):
        if table[pile, UNDER] and table[pile, table[pile, UNDER]] % 13 == 12:
            return True
    for place in range(seen):  # noqa: SIM110 - numba has no generators here
        if table[TALON, place] % 13 == 12:
            return True
    return False


@helper
def _makes_place(card: int, table: Words) -> bool:
    """Returns whether a run that covers face-down cards could move onto this card."""
    for pile in range(PILES):  # noqa: SIM110
        if table[pile, UNDER] and _fits(table[pile, table[pile, UNDER]], card):
            return True
    return False


@helper
def _options(player: Words, table: Words, seen: int, options: Words) -> int:
    """Writes a score, a source, a target and a number of cards for each move that gets somewhere. Returns how many."""
    found = 0
    for source in range(TALON + 1):
        size, under = table[source, SIZE], table[source, UNDER]
        top = under if source == TALON else size
        if not top:
            continue
        card = table[source, top - 1]
        turning_up = player[TURN_UP] + player[DEPTH] * under if under and source != TALON else 0
        if _is_wanted(card, table):
            lead = _lead(card, table)
            score = (
                -_NO_MOVE
                if lead <= 1
                else player[SEND_HOME] - player[IMBALANCE] * lead + turning_up * (size == under + 1)
            )
            options[found, 0], options[found, 1], options[found, 2], options[found, 3] = score, source, HOME, 1
            found += 1
        for place in range(top - 1 if source == TALON else under, top):
            card, score = table[source, place], _NO_MOVE
            if source == TALON:
                score = (
                    player[BUILD] + player[BUILD_RANK] * (card % 13) + player[MAKES_PLACE] * _makes_place(card, table)
                )
            elif place > under:
                if _is_wanted(table[source, place - 1], table):
                    score = player[SPLIT]
            elif under:
                score = turning_up
            elif card % 13 != 12:
                score = player[EMPTY_FOR_KING] if _is_king_in_view(table, seen) else _DESPERATE // 2
            target = -1 if score == _NO_MOVE else _place_for(card, source, table)
            if target >= 0:
                options[found, 0], options[found, 1], options[found, 2], options[found, 3] = (
                    score,
                    source,
                    target,
                    top - place,
                )
                found += 1
    return found


@helper
def _move(table: Words, source: int, target: int, cards: int) -> None:
    size, under = table[source, SIZE], table[source, UNDER]
    first = under - 1 if source == TALON else size - cards
    if target == HOME:
        table[HOME, table[source, first] // 13] += 1
    else:
        for place in range(first, first + cards):
            table[target, table[target, SIZE]] = table[source, place]
            table[target, SIZE] += 1
    for place in range(first + cards, size):
        table[source, place - cards] = table[source, place]
    table[source, SIZE] -= cards
    if under and (source == TALON or first == under):
        table[source, UNDER] -= 1


@helper
def _play(player: Words, table: Words, is_stock_known: bool, whim: int, options: Words) -> int:
    """Plays the table out, and returns the moves that it took to win, or -1."""
    moves, idle_draws = 0, 0
    while table[HOME, 0] + table[HOME, 1] + table[HOME, 2] + table[HOME, 3] < CARDS:
        size, waste = table[TALON, SIZE], table[TALON, UNDER]
        best, chosen = _DESPERATE if idle_draws >= size else 0, -1
        for option in range(_options(player, table, size if is_stock_known else waste, options)):
            score = options[option, 0] + (scramble(whim + moves, option) & 255) * player[DOUBT] // 128 - player[DOUBT]
            if score > best:
                best, chosen = score, option
        moves += 1
        if chosen >= 0:
            source, target, cards = options[chosen, 1], options[chosen, 2], options[chosen, 3]
            splits_run = source != TALON and target != HOME and cards < table[source, SIZE] - table[source, UNDER]
            _move(table, source, target, cards)
            if splits_run:
                _move(table, source, ZERO + HOME, ZERO + 1)
                moves += 1
            idle_draws = 0
        elif idle_draws >= 2 * size:
            return -1
        else:
            is_stock_known = is_stock_known or waste == size
            table[TALON, UNDER] = waste % size + 1
            idle_draws += 1
    return moves


@kernel
def play_out(players: Words, tables: Words, is_stock_known: bool, outcomes: Words) -> None:
    """Has each player play its own table, which is used up. Writes the moves of each win, or -1."""
    options = np.empty((CARDS, 4), np.int64)
    for game in range(len(outcomes)):
        outcomes[game] = _play(players[game], tables[game], is_stock_known, players[game, WHIM], options)
