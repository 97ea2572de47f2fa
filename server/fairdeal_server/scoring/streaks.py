"""Runs of days."""

from collections.abc import Iterable


def streaks(dates: Iterable[tuple[str, bool, bool]], has_won: dict[str, bool]) -> tuple[int, int]:
    """The current and the longest run of wins. A day that is annulled, or can still be won, breaks none."""
    current = best = 0
    for date, closed, annulled in dates:
        if has_won.get(date):
            current += 1
            best = max(best, current)
        elif not annulled and (closed or date in has_won):
            current = 0
    return current, best
