"""A simulated, careful player of Tvete's Grandfather, who knows which cards are unseen but not their order.

It tries each choice on the same reshuffles of those cards, plays each to the end by a rule of thumb, and takes the
choice that needs the fewest moves on average.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import DRAW, read_move, spell
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.games.grandfather.careful_kernels import play_out
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.kernels.chance import random_words
from fairdeal_server.solver.search.lines import floor
from fairdeal_server.solver.search.space import NUMBER

SHUFFLES = 256

_MOST_LIFTS = 4  # from the waste before the next draw, that the player thinks of
_DRAW_AT_ONCE = -1


class Estimate(NamedTuple):
    mean: float
    error: float  # the mean's standard error. It measures the luck of the reshuffles, not the rule of thumb's flaws


@dataclass(frozen=True)
class Outlook:
    """For each legal move, the moves still needed after it on each reshuffle. A lost game adds `STUCK` moves."""

    needed: dict[str, Words]

    @property
    def best(self) -> str:
        """Of equal moves, the first that the rules list."""
        return min(self.needed, key=lambda move: int(self.needed[move].sum()))

    def after(self, move: str) -> Estimate:
        """Returns the moves still needed after this one, which is spelled as `legal` spells it."""
        return _estimate(self.needed[move])

    def cost(self, move: str) -> Estimate:
        """Returns how many more moves it needs than the best.

        Both met the same reshuffles, so this is surer than `after`.
        """
        return _estimate(self.needed[move] - self.needed[self.best])


def outlook(
    variant: Grandfather, position: Layout, seed: int = 0, shuffles: int = SHUFFLES, peeked: int = 0
) -> Outlook:
    """Weighs every legal move. The order of `position.stock` makes no difference, past its first `peeked` cards."""
    unseen = np.array(sorted(NUMBER[card] for card in position.stock[peeked:]), np.int64)
    known = np.tile(np.array([NUMBER[card] for card in position.stock[:peeked]], np.int64), (shuffles, 1))
    keys = random_words(f"reshuffles {seed} {len(unseen)}", shuffles, len(unseen))
    orders = np.hstack([known, unseen[np.argsort(keys, axis=1, kind="stable")]])
    reshuffles = _Reshuffles(variant, len(position.tableau), orders)
    needed = {}
    for text in variant.legal(position):
        move = read_move(text)
        if move == DRAW:
            needed[text] = floor(position) - 1 + reshuffles.detours(position, _DRAW_AT_ONCE)
        else:
            reached = position.after(move)
            needed[text] = floor(reached) + reshuffles.fewest_detours(reached)
    return Outlook(needed)


def careful_line(variant: Grandfather, position: Layout, seed: int = 0, shuffles: int = SHUFFLES) -> Line | None:
    """Returns the player's game from this position, or None if it gets stuck."""
    line, seen = [], set()
    while position.home < CARDS:
        legal = variant.legal(position)
        if not legal or position in seen:
            return None
        seen.add(position)
        safe = variant.safe_move(position, legal)
        line.append(spell(*safe) if safe else outlook(variant, position, seed, shuffles).best)
        position = position.after(read_move(line[-1]))
    return tuple(line)


class _Reshuffles:
    """Most moves lead to positions that differ only in the order of the piles, so each is played out once."""

    def __init__(self, variant: Grandfather, piles: int, orders: Words) -> None:
        self._strict = not variant.draws_freely
        self._piles = piles
        self._orders = np.ascontiguousarray(orders)
        self._known: dict[tuple[int, int, int], Words] = {}

    def fewest_detours(self, position: Layout) -> Words:
        """Returns the detours with whichever number of lifts before the next draw is best on average."""
        choices = min(len(position.waste), _MOST_LIFTS) if position.stock and not self._strict else 0
        return min((self.detours(position, lifts) for lifts in range(choices + 1)), key=lambda row: int(row.sum()))

    def detours(self, position: Layout, lifts: int) -> Words:
        joined = sum(1 << NUMBER[card] for pile in position.tableau for card in pile[1:])
        key = len(position.waste), joined, lifts
        if key not in self._known:
            waste = np.array([NUMBER[card] for card in position.waste], np.int64)
            detours, scratch = np.empty(len(self._orders), np.int64), np.empty(CARDS, np.int64)
            play_out(waste, joined, self._orders, self._piles, self._strict, lifts, scratch, detours)
            self._known[key] = detours
        return self._known[key]


def _estimate(samples: Words) -> Estimate:
    return Estimate(float(samples.mean()), float(samples.std()) / math.sqrt(max(len(samples) - 1, 1)))
