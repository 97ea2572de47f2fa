"""What a game is played for: practice, a daily, a race. Each feature adds its own contest.

A game names two. `contest` is the one that it counts in, and `deal_from` the one that dealt its cards, whose secrecy it
keeps. They differ for practice on a daily's deal. What a result does is up to the subscribers of `games_finished`.
"""

from abc import ABC, abstractmethod

from fairdeal_server.core.visitor import Player
from fairdeal_server.play.record import GameInfo


class Contest(ABC):
    name: str  # as it is stored with each game
    gives_hints = False
    is_private = False  # its games exist only for their own players

    def check_started(self, info: GameInfo) -> None:  # noqa: B027 - most games start as they are made
        """Raises a `Refusal` while not even its own player may see the game."""

    @abstractmethod
    async def is_contested(self, info: GameInfo) -> bool:
        """Whether anyone may still be competing on this deal. Its stock and its better moves are then secret."""

    @abstractmethod
    async def check_may_look(self, player: Player, info: GameInfo) -> None:
        """Raises a `Refusal` if seeing another's game would help the player. Asked only while the deal is contested."""

    @abstractmethod
    def describe_deal(self, info: GameInfo) -> str:
        """For a shared result: "2026-12-25", "deal 11"."""

    async def par_line(self, info: GameInfo) -> tuple[str, ...] | None:
        """A line for this deal that is proven to be the shortest, if one is stored."""
        return None


class Contests:
    def __init__(self) -> None:
        self._by_name: dict[str, Contest] = {}

    def add(self, contest: Contest) -> None:
        self._by_name[contest.name] = contest

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def of_game(self, info: GameInfo) -> Contest:
        return self._by_name[info.contest]

    def of_deal(self, info: GameInfo) -> Contest:
        return self._by_name[info.deal_from]

    async def is_secret(self, info: GameInfo) -> bool:
        return await self.of_deal(info).is_contested(info)
