"""What the solver hands back to the server."""

from dataclasses import dataclass
from typing import Literal

from fairdeal_server.rules.cards import Pile

Line = tuple[str, ...]
Verdict = Literal["winnable", "unwinnable", "unknown"]
DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: Line = ()  # a win, if the verdict is `winnable`
    proven: bool = False  # no line is shorter


@dataclass(frozen=True)
class ChosenDeal:
    candidate: int  # the cards are `seeded_deal(seed, candidate)`
    cards: Pile
    line: Line  # its length is par
    proven: bool
    difficulty: str


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: str | None


@dataclass(frozen=True)
class Note:
    index: int  # into the log
    kind: Literal["losing", "slow", "unknown"]
    cost: int | None = None  # of a slow move
    better: str | None = None


@dataclass(frozen=True)
class Review:
    verdict: Verdict  # the deal's own
    par: int | None
    par_proven: bool
    losing_move: int | None  # the index of the move that lost the game and was never taken back
    notes: tuple[Note, ...]
    complete: bool  # the budget never ran out
