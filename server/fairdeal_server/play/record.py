"""Whose a game is, what it is played for, and how it came out."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from fairdeal_rules.cards import Pile
from fairdeal_server.play.game import Game, Status, Undo

PRACTICE = "practice"  # the contest that counts for nothing

Instant = Annotated[int, Meta(ge=0, lt=253_402_300_800_000)]  # one that has a date, before the year 10000


class Result(NamedTuple):
    status: Status
    moves: int
    home: int
    time_ms: int

    @classmethod
    def of(cls, game: Game, time_ms: int) -> "Result":
        return cls(game.status, game.moves, game.position.home, time_ms)

    @property
    def is_final(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def is_set_aside(self) -> bool:
        return self is SET_ASIDE


# Stands for the result of a game that can't be replayed. Released clients know no status that would fit better.
SET_ASIDE = Result("lost", 0, 0, 0)


class GameInfo(Struct, frozen=True, gc=False):
    """All that is stored of a game beside its log."""

    id: int
    player_id: int
    name: str
    variant: str
    cards: Pile
    started_ms: Instant
    contest: str = PRACTICE  # that it counts in
    deal_from: str = PRACTICE  # the contest that dealt its cards
    undo: Undo = Undo.FREE
    ranked: bool = False
    assisted: bool = False
    par: int | None = None
    # Which deal it is, as far as that contest needs to say.
    daily_id: int | None = None
    date: str | None = None
    number: int | None = None
    race_id: int | None = None
    room: str | None = None
    closes_ms: Instant | None = None
    result: Result | None = None
    damage: str | None = None  # why it can't be replayed, as far as its row tells
    is_set_aside: bool = False  # that damage has been noted
    tournament_deal_id: int | None = None
    tournament: str | None = None  # its code
    voided: bool = False
    annulled: bool = False  # its day was, and it is that day's ranked game
    won_by_lead: bool = False  # it was lost, as were all of its race's round, and it led them

    @property
    def deal(self) -> int | str | None:
        return self.date or self.number

    @property
    def is_practice(self) -> bool:
        return self.contest == PRACTICE

    def elapsed_ms(self, last_entry_ms: int, now: int) -> int:
        """While the game is in play."""
        running = (self.closes_ms if self.closes_ms and self.closes_ms < now else now) - self.started_ms
        # The clock may be set back, or differ between nodes, but a game's times never fall.
        return last_entry_ms if running < last_entry_ms else running


class FinishedGame(NamedTuple):
    info: GameInfo
    result: Result
    actions: int  # the log's length


class LiveGame(Struct, frozen=True, gc=False):
    """A player's game as it stands."""

    info: GameInfo
    game: Game
    last_entry_ms: int  # since the start
    seal: int = 0  # of its last entry

    def is_dealt_as(self, info: GameInfo) -> bool:
        own = self.info
        return own.cards == info.cards and own.variant == info.variant and own.undo is info.undo

    def elapsed_ms(self, now: int) -> int:
        return self.last_entry_ms if self.game.is_over else self.info.elapsed_ms(self.last_entry_ms, now)

    def so_far(self, now: int) -> Result:
        return Result.of(self.game, self.elapsed_ms(now))
