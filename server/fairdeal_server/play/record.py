"""Whose a game is, what it is played for, and how it came out."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from fairdeal_rules.cards import Pile
from fairdeal_server.play.game import Game, Status, Undo

# What a game is played for.
Contest = Literal["practice", "daily", "race", "tournament"]
PRACTICE: Contest = "practice"  # It counts for nothing.
DAILY: Contest = "daily"
RACE: Contest = "race"
TOURNAMENT: Contest = "tournament"  # A challenge is one too.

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


# Stands for the result of a game that can't be replayed. The protocol has no status for that.
SET_ASIDE = Result("lost", 0, 0, 0)


class GameInfo(Struct, frozen=True, gc=False):
    """All that is stored of a game beside its log."""

    id: int
    player_id: int
    name: str
    variant: str
    cards: Pile
    started_ms: Instant
    closes_ms: Instant | None = None
    contest: Contest = PRACTICE  # that it counts in
    undo: Undo = Undo.FREE
    ranked: bool = False
    assisted: bool = False
    par: int | None = None
    number: int | None = None  # of a numbered deal
    # These are from a contested deal's row. Practice on such a deal has them too.
    deal_id: int | None = None
    deal_from: Contest = PRACTICE
    date: str | None = None
    code: str | None = None
    step: float | None = None  # the points that each move over par costs
    is_secret: bool = False  # as anyone may still be competing on it
    result: Result | None = None
    damage: str | None = None  # why it can't be replayed, as far as its row tells
    is_set_aside: bool = False  # That damage has been noted.
    voided: bool = False
    annulled: bool = False  # It is the ranked game of a day that was annulled.
    won_by_lead: bool = False  # It was lost, as were all of its race's round, and it led them.

    @property
    def room(self) -> str | None:
        return self.code if self.contest == RACE else None

    @property
    def tournament(self) -> str | None:
        return self.code if self.contest == TOURNAMENT else None

    @property
    def deal(self) -> int | str | None:
        return self.date or self.number

    @property
    def is_practice(self) -> bool:
        return self.contest == PRACTICE

    def elapsed_ms(self, last_entry_ms: int, now: int) -> int:
        """Returns the time that a game in play has taken."""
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
