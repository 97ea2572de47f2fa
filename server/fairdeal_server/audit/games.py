"""Replays one archived game, and holds its times against the day's."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from fairdeal_protocol.rows import ArchivedGame
from fairdeal_rules.moves import IllegalMove, UnreadableMove
from fairdeal_server.clock import MINUTE, to_ms
from fairdeal_server.play.game import ENDINGS, Ending, Game
from fairdeal_server.play.record import Result

# A start that was let in just before midnight is stamped a moment later, and the nodes' clocks may differ a little.
_LEEWAY = MINUTE


class Broken(Exception):
    """Something in the archive can't be followed any further."""


class Hours(NamedTuple):
    opens_ms: int
    ends_ms: int
    closes_ms: int


def read_instant(text: str) -> int:
    try:
        return to_ms(datetime.fromisoformat(text))
    except (ValueError, TypeError, OverflowError):  # without a zone it can't be placed
        raise Broken(f"{text[:40]!r} isn't a time such as 2026-12-25T12:00:00Z") from None


def played(dealt: Game, log: Sequence[str]) -> Game:
    game = dealt
    for number, move in enumerate(log, 1):
        try:
            game = game.play(move)
        except (IllegalMove, UnreadableMove) as error:
            raise Broken(f"move {number} of the log, {move[:20]!r}, can't be played. {error}") from None
    return game


def replayed_result(dealt: Game, archived: ArchivedGame) -> Result:
    game = played(dealt, archived.log)
    if archived.ending is None:
        if not game.is_over:
            raise Broken(f"its log stops after {len(archived.log)} moves, before the game is over")
    elif archived.ending not in ENDINGS:
        raise Broken(f"{archived.ending[:20]!r} is no way to end a game")
    elif game.is_over:
        raise Broken(f"its ending is {archived.ending}, but its last move had ended it")
    else:
        game = game.end(Ending(archived.ending))
    # A resignation's time is given only once, so there is nothing to replay it from.
    ends_with_a_move = archived.ending is None and archived.times_ms
    return Result.of(game, archived.times_ms[-1] if ends_with_a_move else archived.time_ms)


def claimed_result(archived: ArchivedGame) -> Result:
    return Result(archived.status, archived.moves, archived.home, archived.time_ms)


def result_faults(archived: ArchivedGame, replayed: Result) -> Iterator[str]:
    for field, claimed, found in zip(Result._fields, claimed_result(archived), replayed, strict=True):
        if claimed != found:
            yield f"{field} is {claimed}, but its log gives {found}"


def time_faults(archived: ArchivedGame, hours: Hours) -> Iterator[str]:
    if len(archived.times_ms) != len(archived.log):
        yield f"its log has {len(archived.log)} moves, but {len(archived.times_ms)} times"
    for number, (before, at) in enumerate(pairwise([0, *archived.times_ms]), 1):
        if at < before:
            yield f"the time of move {number} is earlier than the one before it"
    if archived.ending and archived.time_ms < max(archived.times_ms, default=0):
        yield "it ended before its last move"
    started_ms = read_instant(archived.started_at)
    if not hours.opens_ms - _LEEWAY <= started_ms < hours.ends_ms + _LEEWAY:
        yield f"it began at {archived.started_at}, outside its day"
    if started_ms + archived.time_ms > hours.closes_ms:
        yield "it went on after the day had closed"
    elif archived.ending == Ending.TIMEOUT and started_ms + archived.time_ms < hours.closes_ms:
        yield "it was timed out before the day closed"
