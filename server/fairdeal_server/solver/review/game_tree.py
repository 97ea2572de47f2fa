"""A log with its undos followed: each entry that plays forward is a branch from the position before it."""

from collections.abc import Iterator
from typing import NamedTuple

from fairdeal_rules.cards import Card, Pile
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import FOUNDATION, read_move, spell
from fairdeal_rules.variant import Variant
from fairdeal_server.play.game import ENDINGS, Game
from fairdeal_server.solver.answers import Line


class Branch(NamedTuple):
    before: Layout
    after: Layout
    moves: Line  # one for each that it counts, so several for `auto`, or for a run that stands for single cards
    unseen: frozenset[Card]  # those that the player had never seen. A move that was undone may have shown one

    @property
    def is_blind(self) -> bool:
        """Whether the move was made with cards unseen. The last unseen card is as good as seen."""
        return len(self.unseen) > 1


class GameTree:
    """A path is the log indexes of the branches from the deal to some position."""

    def __init__(self, variant: Variant, cards: Pile, log: tuple[str, ...]) -> None:
        game = Game.deal(variant, cards)
        self.start = game.position
        self.branches: dict[int, Branch] = {}
        self.taken_back: dict[int, int] = {}  # for each undo, the branch that it took back
        self.kept: list[int] = []
        self.numbers: list[int] = []  # of each entry, as the player's counter had it
        self._previous: dict[int, int | None] = {}
        unseen = frozenset(self.start.unseen)
        for index, text in enumerate(log):
            if text in ENDINGS:
                break
            self.numbers.append(game.moves + 1)
            before, game = game.position, game.play(text)
            if text == "undo":
                self.taken_back[index] = self.kept.pop()
                continue
            if text == "auto":
                moves = tuple(spell(step.source, FOUNDATION) for step in game.last_steps)
            else:
                moves = tuple(spell(*move) for move in variant.single_moves(before, read_move(text)))
            self.branches[index] = Branch(before, game.position, moves, unseen)
            unseen = unseen.intersection(game.position.unseen)
            self._previous[index] = self.kept[-1] if self.kept else None
            self.kept.append(index)
        self.end = game.position
        self.moves = game.moves

    def after(self, index: int) -> Layout:
        return self.branches[self.taken_back[index]].before if index in self.taken_back else self.branches[index].after

    def abandoned(self) -> Iterator[list[int]]:
        """Yields the path to each position from which the player turned back."""
        for undo, last in self.taken_back.items():
            if last == undo - 1:
                path = [last]
                while (previous := self._previous[path[-1]]) is not None:
                    path.append(previous)
                yield path[::-1]
