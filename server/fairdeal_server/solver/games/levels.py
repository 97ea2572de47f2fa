"""How hard a deal is, by its detours: the moves of par that neither draw a card nor send one home."""

from typing import NamedTuple

from fairdeal_server.solver.answers import DIFFICULTIES


class Levels(NamedTuple):
    """The fewest detours of a medium deal, and of a hard one. They cut a game's winnable deals roughly into thirds."""

    medium: int
    hard: int

    def difficulty(self, detours: int) -> str:
        return DIFFICULTIES[(detours >= self.medium) + (detours >= self.hard)]

    def daily_detours(self, difficulty: str) -> range:
        """The detours that a daily of this difficulty may have. Deals that nearly play themselves are left out."""
        width = self.hard - self.medium
        edges = (self.medium - width, self.medium, self.hard, self.hard + 3 * width)
        index = DIFFICULTIES.index(difficulty)
        return range(edges[index], edges[index + 1])
