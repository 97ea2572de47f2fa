"""The cards in the player's hand, and what is marked on the table."""

from dataclasses import dataclass, replace

from fairdeal_client.tui.table.moves import (
    EMPTY_PILE,
    FREE_CELL,
    HOME,
    STOCK,
    CardMove,
    Cards,
    card_move,
    face_down_at,
    landing,
    pile_at,
    pile_spots,
    spots_of,
)
from fairdeal_protocol.replies import Game


@dataclass(frozen=True)
class Marks:
    source: str | None = None
    length: int = 0
    targets: frozenset[str] = frozenset()


def marks_of_move(cards: Cards, move: str) -> Marks:
    if parsed := card_move(move):
        return Marks(parsed.source, parsed.length, frozenset([landing(cards, parsed)]))
    return Marks(targets=frozenset([STOCK] if move == STOCK else []))


@dataclass(frozen=True)
class Pick:
    source: str
    length: int
    moves: tuple[CardMove, ...]  # the legal ones from this source

    @classmethod
    def lift(cls, game: Game, source: str, length: int | None = None) -> "Pick":
        """Picks as near `length` cards as can move. Without a length, it picks the longest run that can."""
        moves = tuple(move for move in map(card_move, game.legal) if move and move.source == source)
        lengths = _lengths(moves)
        nearest = lengths[-1] if length is None else min(lengths, key=lambda other: abs(other - length))
        return cls(source, nearest, moves)

    @property
    def can_split(self) -> bool:
        return len(_lengths(self.moves)) > 1

    def resized(self, step: int) -> "Pick":
        lengths = _lengths(self.moves)
        return replace(self, length=lengths[max(0, min(lengths.index(self.length) + step, len(lengths) - 1))])

    def marks(self, game: Game) -> Marks:
        fitting = [move for move in self.moves if move.target != EMPTY_PILE or move.length == self.length]
        targets = [spot for move in fitting for spot in spots_of(game, move.target)]
        return Marks(self.source, self.length, frozenset(targets))

    def only_move(self, game: Game) -> CardMove | None:
        """Returns the only move of the picked cards.

        It is None if there is a choice, or if it would only take a whole pile to an empty one.
        """
        if len({move.target for move in self.moves}) != 1:
            return None
        move = next((move for move in self.moves if move.length == self.length), self.moves[0])
        size = len(pile_at(game, self.source)) + face_down_at(game, self.source)
        is_whole_pile = self.source in pile_spots(game) and move.length == size
        return None if is_whole_pile and move.target == EMPTY_PILE else move

    def move_to(self, game: Game, target: str) -> CardMove:
        """Returns the move of the run that fits there.

        If none does, it still returns a move, so that the server can say why not.
        """
        if target in (HOME, self.source):
            return CardMove(self.source, HOME)
        if target.startswith(FREE_CELL):
            return CardMove(self.source, target)
        asked = CardMove(self.source, target, self.length)
        if asked in self.moves or target in spots_of(game, EMPTY_PILE):
            return asked
        return next((move for move in self.moves if move.target == target), asked)


def _lengths(moves: tuple[CardMove, ...]) -> list[int]:
    return sorted({1, *(move.length for move in moves)})
