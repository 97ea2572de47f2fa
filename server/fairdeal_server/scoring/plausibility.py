"""Results that a person is unlikely to get unaided. They are only flagged: the organiser decides."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.record import Result

FASTEST_MS_A_MOVE = 300
FEWEST_MOVES_TO_JUDGE = 20
PERFECT_DAYS = 3

TOO_FAST = "faster than hands can move"
TOO_PERFECT = f"at par {PERFECT_DAYS} times running"
COPIED = "the same moves as an earlier win"


class ParResult(NamedTuple):
    status: str
    moves: int
    par: int | None
    careful: int | None  # the moves of the careful player on that deal, where it has played


def is_too_fast(result: Result, actions: int) -> bool:
    """Returns whether a game went faster than hands can move.

    `actions` is the log's length: an `auto` takes one key, however many moves it counts.
    """
    return actions >= FEWEST_MOVES_TO_JUDGE and result.time_ms < actions * FASTEST_MS_A_MOVE


def is_perfect(variant: str, status: str, moves: int, par: int | None) -> bool:
    return status == "won" and moves <= (par or 0) and VARIANTS[variant].par_is_a_feat


def could_be_copied(variant: str, result: Result, par: int | None) -> bool:
    """Returns whether it would be strange for two wins like this to be the same. Those at par often have to be."""
    return result.status == "won" and result.moves > (par or 0) and not VARIANTS[variant].hides_cards


def is_too_perfect(variant: str, newest: Sequence[ParResult]) -> bool:
    """Returns whether the newest results are too close to par.

    The careful player often reaches par without seeing the stock, so these must also beat it by a move a game.
    """
    if sum(is_perfect(variant, status, moves, par) for status, moves, par, _ in newest) < PERFECT_DAYS:
        return False
    return sum(result.careful - result.moves if result.careful else 1 for result in newest) >= PERFECT_DAYS


def reason_for(flag: str | None, time_ms: int) -> str | None:
    if flag == TOO_FAST:
        return f"The whole game took {time_ms / 1000:.1f} s, which is under {FASTEST_MS_A_MOVE / 1000} s a move."
    if flag == COPIED:
        return "An earlier win on this deal has exactly the same moves, wasted ones included."
    if flag == TOO_PERFECT:
        return (
            f"This result and the player's {PERFECT_DAYS - 1} before it in this game are all wins in the fewest moves."
        )
    return None
