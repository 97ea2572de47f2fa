"""A simulated, careful player of Klondike, who knows which cards are unseen but not where each lies.

It tries each choice on the same reshuffles of those cards, has players who go by rules of thumb play each to the end,
and takes the choice that does best on average. Reviews judge a player's choices in the same way.
"""

from collections.abc import Collection

import numpy as np

from fairdeal_rules.cards import DECK, Card
from fairdeal_rules.layout import Layout, next_home
from fairdeal_rules.moves import DRAW, EMPTY_PILE, FOUNDATION, WASTE, Move, read_move, spell
from fairdeal_rules.variant import Variant, as_listed
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.games.blind_play import BlindPlay, Mistake, confirmed_mistake
from fairdeal_server.solver.games.klondike import player_kernels
from fairdeal_server.solver.games.klondike.crowd import draw_crowd, table_of
from fairdeal_server.solver.games.klondike.player_kernels import HOME, SIZE
from fairdeal_server.solver.search.kernels.card_sets import CARDS, Words
from fairdeal_server.solver.search.kernels.chance import random_words
from fairdeal_server.solver.search.space import NUMBER

SHUFFLES = 128
LOSS = 180  # what a lost game counts as, in moves from the deal. In points it is about as bad
# A mistake costs at least this many moves on average, losses included.
MARGIN = 1.0

_SHUFFLES_TO_SUSPECT, _SHUFFLES_TO_CONFIRM = 64, (192, 768)
_PLAYERS = draw_crowd("of reshuffles", 1024)
_RIVALS = (64, 48, 32, 32, 24, 16)  # the reshuffles of each


class Reshuffles:
    """The same orders of the unseen cards for every move from one position. Their true order makes no difference."""

    def __init__(self, position: Layout, unseen: Collection[Card], seed: int, size: int) -> None:
        self._position = position
        in_place = [NUMBER[card] for card in position.unseen if card in unseen]
        keys = random_words(f"reshuffles {seed} {len(in_place)}", size, len(in_place))
        # For each reshuffle, what lies in the place of each card.
        self._instead = np.tile(np.arange(CARDS), (size, 1))
        self._instead[:, in_place] = np.array(sorted(in_place), np.int64)[np.argsort(keys, axis=1, kind="stable")]

    def needed_after(self, move: Move) -> Words:
        """Returns the moves that are still needed on each reshuffle."""
        reached, size = self._position.after(move), len(self._instead)
        table = table_of(reached)
        tables = np.tile(table, (size, 1, 1))
        tables[:, :HOME, :SIZE] = self._instead[:, table[:HOME, :SIZE]]
        moves = np.empty(size, np.int64)
        player_kernels.play_out(_PLAYERS[:size], tables, reached.is_stock_known, moves)
        return np.where(moves < 0, LOSS - 2 * self._position.home, moves)


def careful_line(variant: Variant, position: Layout, seed: int = 0, shuffles: int = SHUFFLES) -> Line | None:
    """Returns the player's game from this position, or None if it gets stuck."""
    line, seen = [], {position}
    while position.home < len(DECK):
        move = variant.safe_move(position, variant.legal(position))
        if not move:
            fresh = [each for each in _sensible_moves(variant, position) if position.after(each) not in seen]
            if not fresh:
                return None
            move = fresh[0]
            if len(fresh) > 1:
                reshuffles = Reshuffles(position, position.unseen, seed, shuffles)
                move = min(fresh, key=lambda each: int(reshuffles.needed_after(each).sum()))
        line.append(spell(*move))
        position = position.after(move)
        seen.add(position)
    return tuple(line)


def _sensible_moves(variant: Variant, position: Layout) -> list[Move]:
    """Leaves out moving a king from one empty pile to another, and splitting a run without sending a card home."""
    moves = []
    for move in map(read_move, variant.legal(position)):
        if move != DRAW and move.source != WASTE and move.target != FOUNDATION:
            pile = position.tableau[move.source]
            if move.length < len(pile) and pile[-move.length - 1] not in next_home(position.foundations):
                continue
            if move.target == EMPTY_PILE and not position.face_down[move.source]:
                continue
        moves.append(move)
    return moves


class KlondikeBlindPlay(BlindPlay):
    def mistake_in(self, variant: Variant, position: Layout, move: Move, unseen: Collection[Card]) -> Mistake | None:
        if as_listed(position, move) in variant.safe_moves(position, variant.legal(position)):
            return None
        first = Reshuffles(position, unseen, 1, _SHUFFLES_TO_SUSPECT)
        means = {each: first.needed_after(each).mean() for each in (*_sensible_moves(variant, position), move)}
        better = min(means, key=means.__getitem__)
        if means[move] - means[better] < MARGIN:
            return None
        # The move that did best on some reshuffles is flattered by them, so it is measured on fresh ones.
        for seed, shuffles in enumerate(_SHUFFLES_TO_CONFIRM, 2):
            fresh = Reshuffles(position, unseen, seed, shuffles)
            costs = fresh.needed_after(move) - fresh.needed_after(better)
            mistake = confirmed_mistake(costs, spell(*better), MARGIN)
            if mistake or costs.mean() < 2 * MARGIN:  # More reshuffles would hardly change that.
                break
        return mistake

    def rival_lines(self, variant: Variant, start: Layout) -> list[Line | None]:
        return [careful_line(variant, start, seed, shuffles) for seed, shuffles in enumerate(_RIVALS)]
