"""Results that a person is unlikely to get unaided. They are only flagged: the organiser decides."""

from fairdeal_server.play.record import Result
from fairdeal_server.rules.variants import VARIANTS

FASTEST_MS_A_MOVE = 300
FEWEST_MOVES_TO_JUDGE = 20
PERFECT_DAYS = 3

TOO_FAST = "faster than hands can move"
TOO_PERFECT = f"at par {PERFECT_DAYS} times running"


def is_too_fast(result: Result, actions: int) -> bool:
    """`actions` is the log's length: an `auto` takes one key, however many moves it counts."""
    return actions >= FEWEST_MOVES_TO_JUDGE and result.time_ms < actions * FASTEST_MS_A_MOVE


def is_perfect(variant: str, status: str, moves: int, par: int | None) -> bool:
    return status == "won" and moves <= (par or 0) and VARIANTS[variant].par_is_a_feat


def reason_for(flag: str | None, time_ms: int) -> str | None:
    if flag == TOO_FAST:
        return f"The whole game took {time_ms / 1000:.1f} s, which is under {FASTEST_MS_A_MOVE / 1000} s a move."
    if flag == TOO_PERFECT:
        return (
            f"This result and the player's {PERFECT_DAYS - 1} before it in this game are all wins in the fewest moves."
        )
    return None
