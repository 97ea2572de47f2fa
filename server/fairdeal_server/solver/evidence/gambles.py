"""Finds the choices in Tvete's Grandfather that the careful player wouldn't make, and how the true stock treated them.

Between two draws, all that matters is how many cards are lifted off the waste. So that is the choice, and neither the
order of the moves nor any padding shows in it. Each is played out by the careful player's rule of thumb, on reshuffles
of the stock and on the stock as it lay. To a player who can't see it, the true order is one more reshuffle.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import structs

from fairdeal_rules.cards import RANK, SUIT, Pile, label
from fairdeal_rules.layout import Layout
from fairdeal_server.scoring.findings import Gamble
from fairdeal_server.solver.evidence.kept_line import HOME, WASTE, CardMove
from fairdeal_server.solver.games.grandfather.careful_kernels import play_out
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.kernels.chance import random_words
from fairdeal_server.solver.search.space import NUMBER

SHUFFLES = 256
POOR = 0.1  # moves that a gamble costs on average, at least
CLOSE = 0.5  # a choice is hard if another is within so many moves of the best

_MOST_LIFTS = 4  # that the careful player thinks of
_HOPELESS = 0.03  # a gamble that saves on fewer of the reshuffles
_MOST_THROWN = 2


class Choice(NamedTuple):
    entry: int  # of the first move that it took
    is_hard: bool
    gamble: Gamble | None


def choices(line: Sequence[CardMove], numbers: Sequence[int]) -> Iterator[Choice]:
    """Yields the player's choices. `numbers` gives each entry's number on the player's counter."""
    since_draw: list[CardMove] = []
    for move in line:
        since_draw.append(move)
        if move.onto == WASTE:
            position, entry = since_draw[0].before, next(each.entry for each in since_draw if each.onto != HOME)
            wastes = _wastes_by_lifts(position)
            if len(wastes) > 1 and len(position.stock) > 1:
                lifts = wastes.index(_sent_home(move.before.waste, position.stock))
                yield _choice(structs.replace(position, waste=wastes[0]), wastes, lifts, entry, numbers[entry])
            since_draw = []


def thrown_moves(gambles: Sequence[Gamble]) -> int:
    """Returns the lifts that could only cost a move, and did. One or two are padding; more are just careless play."""
    thrown = sum(gamble.was_lifted and gamble.saved < 0 and gamble.saves < _HOPELESS for gamble in gambles)
    return thrown if thrown <= _MOST_THROWN else 0


def _choice(position: Layout, wastes: Sequence[Pile], lifts: int, entry: int, number: int) -> Choice:
    detours = [_detours(position, each) for each in range(min(len(wastes), max(_MOST_LIFTS, lifts) + 1))]
    means = [float(row[1:].mean()) for row in detours]
    best = means.index(min(means))
    if means[lifts] - means[best] < POOR:
        return Choice(entry, sorted(means)[1] - means[best] < CLOSE, gamble=None)
    saved = detours[best] - detours[lifts]
    gamble = Gamble(
        move=number,
        card=label(wastes[min(lifts, best)][-1]),
        was_lifted=lifts > best,
        saved=int(saved[0]),
        saves=float((saved > 0).mean().round(3)),
        costs=float((saved < 0).mean().round(3)),
    )
    return Choice(entry, is_hard=True, gamble=gamble)


def _wastes_by_lifts(position: Layout) -> list[Pile]:
    wastes = [_sent_home(position.waste, position.stock)]
    while wastes[-1]:
        wastes.append(_sent_home(wastes[-1][:-1], position.stock))
    return wastes


def _sent_home(waste: Pile, stock: Pile) -> Pile:
    """Returns the waste without the cards that can go home.

    No card in a pile is ever in the way, so the waste's card waits only for lower ones in the waste or the stock.
    """
    while waste and not any(SUIT[card] == SUIT[waste[-1]] and RANK[card] < RANK[waste[-1]] for card in waste + stock):
        waste = waste[:-1]
    return waste


def _detours(position: Layout, lifts: int) -> Words:
    """Returns the detours to the end of the game: first on the true stock, and then on each reshuffle."""
    waste = np.array([NUMBER[card] for card in position.waste], np.int64)
    joined = sum(1 << NUMBER[card] for pile in position.tableau for card in pile[1:])
    orders = _orders(position.stock)
    detours = np.empty(len(orders), np.int64)
    play_out(waste, joined, orders, len(position.tableau), False, lifts, np.empty(CARDS, np.int64), detours)
    return detours


@lru_cache(maxsize=64)
def _orders(stock: Pile) -> Words:
    true = np.array([NUMBER[card] for card in stock], np.int64)
    keys = random_words(f"gambles {len(stock)}", SHUFFLES, len(stock))
    return np.vstack([true, np.sort(true)[np.argsort(keys, axis=1, kind="stable")]])
