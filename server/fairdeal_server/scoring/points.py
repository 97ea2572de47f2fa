"""What a result is worth, and how players are told."""

import math
from collections.abc import Iterable

from fairdeal_rules.variants import VARIANTS
from fairdeal_server.play.record import GameInfo, Result

LEAST_FOR_A_WIN = 50


def points(result: Result, *, par: int, step: float) -> int:
    if result.status == "won":
        return points_for_a_win(result.moves - par, step)
    return result.home * 3 // 4


def points_for_a_win(over_par: int, step: float) -> int:
    """Returns whole points, rounded down."""
    return max(LEAST_FOR_A_WIN, math.floor(100 - step * max(0, over_par)))


def points_of_game(info: GameInfo, result: Result) -> int:
    """Returns what a result in this ranked game is worth."""
    return points(result, par=info.par or 0, step=info.step or 1)


def explanation(daily_variants: Iterable[str]) -> tuple[str, ...]:
    """Returns paragraphs for players."""
    steps = ", and ".join(f"{VARIANTS[name].points_step:g} in {VARIANTS[name].title}" for name in daily_variants)
    return (
        "Your first game on each daily deal is ranked. Its clock starts when you see the cards, and doesn't pause. "
        "A day closes one hour after it ends, and a game that is unfinished then is lost.",
        "Wins rank by fewest moves, then by time. Losses come after them, by most cards home, then by fewest moves.",
        f"A win at par is worth 100 points, and every win at least {LEAST_FOR_A_WIN}. Each move over par costs "
        f"{steps}. A loss is worth three points for every four cards home. How many others played makes no difference.",
        "In each game, a week or a month counts your best days: just over half of them, so four days of seven. "
        "The year and the all-time table add up your weeks, and the overall tables add up your points in each game. "
        "Practice never counts.",
    )
