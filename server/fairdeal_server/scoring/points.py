"""What a result is worth, and how players are told."""

from fairdeal_server.play.record import Result

EXPLANATION = (
    "Your first game on each daily deal is ranked. Its clock starts when you see the cards, and doesn't pause. "
    "A day closes one hour after it ends, and a game that is unfinished then is lost.",
    "Wins rank by fewest moves, then by time. Losses come after them, by most cards home, then by fewest moves.",
    "A win is worth 100 points less one for each move over par, and at least 50. A loss is worth three points for "
    "every four cards home. How many others played makes no difference.",
    "A week, from Monday, counts all but your worst day, and a month all but your worst four. "
    "The all-time table adds up your weeks, and the overall tables add up your points in each game. "
    "Practice never counts.",
)


def points(result: Result, par: int) -> int:
    if result.status == "won":
        return max(50, 100 - max(0, result.moves - par))
    return result.home * 3 // 4
