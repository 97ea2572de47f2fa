"""Whose a game is, what it is played for, and how it came out."""

from typing import NamedTuple

from msgspec import Struct

from fairdeal_server.play.game import Game, Status, Undo
from fairdeal_server.rules.cards import Pile

PRACTICE = "practice"  # the contest that counts for nothing


class Result(NamedTuple):
    status: Status
    moves: int
    home: int
    time_ms: int

    @classmethod
    def of(cls, game: Game, time_ms: int) -> "Result":
        return cls(game.status, game.moves, game.position.home, time_ms)


class GameInfo(Struct, frozen=True, gc=False):
    """All that is stored of a game beside its log."""

    id: int
    player_id: int
    name: str
    contest: str  # that it counts in
    deal_from: str  # the contest that dealt its cards
    variant: str
    cards: Pile
    undo: Undo
    ranked: bool
    assisted: bool
    par: int | None
    # Which deal it is, as far as that contest needs to say.
    daily_id: int | None
    date: str | None
    number: int | None
    race_id: int | None
    room: str | None
    started_ms: int
    closes_ms: int | None
    result: Result | None
    voided: bool = False
    annulled: bool = False  # its day was, and it is that day's ranked game

    @property
    def deal(self) -> int | str | None:
        return self.date or self.number

    @property
    def is_practice(self) -> bool:
        return self.contest == PRACTICE


class FinishedGame(NamedTuple):
    info: GameInfo
    result: Result
    actions: int  # the log's length


class LiveGame(Struct, frozen=True, gc=False):
    """A player's game as it stands."""

    info: GameInfo
    game: Game
    last_entry_ms: int  # since the start

    def elapsed_ms(self, now: int) -> int:
        closes_ms = self.info.closes_ms
        running = (closes_ms if closes_ms and closes_ms < now else now) - self.info.started_ms
        # The clock may be set back, or differ between nodes, but a game's times never fall.
        return self.last_entry_ms if running < self.last_entry_ms or self.game.is_over else running

    def so_far(self, now: int) -> Result:
        return Result.of(self.game, self.elapsed_ms(now))
