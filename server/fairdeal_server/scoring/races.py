"""The order of a race's round, who takes it, and the score over a room's rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal_server.play.record import Result
from fairdeal_server.scoring.order import shared_ranks

# What decides a round.
FIRST_WIN = "first_win"
TIME_LIMIT = "time_limit"
ALL_OUT = "all_out"  # every game was lost before the time limit

# The two lowest places in a round's order, where lower is better.
_NEVER_MOVED = (3, 0, 0)
_LAST = (4, 0, 0)


class Entrant(NamedTuple):
    game: int
    result: Result  # so far
    has_left: bool = False  # the room, before the round ended


class Place(NamedTuple):
    game: int
    rank: int
    points: int


class Ruling(NamedTuple):
    places: list[Place]  # best first
    winning_game: int | None
    decided_by: str | None  # None while anyone can still take the round


def rule_on(entrants: Sequence[Entrant], first_win: int | None, limit_ms: int) -> Ruling:
    """Ranks a round's entrants.

    `first_win` is the game that was won first. It keeps the first place even if it has since been deleted.
    """

    def order(entrant: Entrant) -> tuple[int, int, int]:
        result = entrant.result
        if result.status == "won":
            return (0, 0, 0) if entrant.game == first_win else (1, result.time_ms, result.moves)
        if result.is_set_aside or entrant.has_left:
            return _LAST
        return (2, -result.home, result.moves) if result.moves else _NEVER_MOVED

    best_first = sorted(entrants, key=order)
    keys = list(map(order, best_first))
    winning_game, decided_by = first_win, FIRST_WIN if first_win else None
    if not first_win and all(entrant.result.is_final for entrant in entrants):
        decided_by = TIME_LIMIT if any(entrant.result.time_ms >= limit_ms for entrant in entrants) else ALL_OUT
        leads_alone = bool(keys) and keys[0] != _LAST and keys.count(keys[0]) == 1
        if leads_alone and best_first[0].result.home > 0:
            winning_game = best_first[0].game
    gone = int(bool(first_win) and all(entrant.game != first_win for entrant in entrants))
    places = [
        Place(entrant.game, rank + gone, sum(other > key for other in keys) + (entrant.game == winning_game))
        for entrant, key, rank in zip(best_first, keys, shared_ranks(keys), strict=True)
    ]
    return Ruling(places, winning_game, decided_by)


class Score(NamedTuple):
    """One player's, over the rounds that are over."""

    name: str
    bot: bool
    points: int
    wins: int
    played: int


def ranked_scores(scores: Sequence[Score]) -> list[tuple[int, Score]]:
    """Ranks the scores by points, and then by rounds won."""
    best_first = sorted(scores, key=lambda score: (-score.points, -score.wins, score.name))
    return list(zip(shared_ranks([(score.points, score.wins) for score in best_first]), best_first, strict=True))
