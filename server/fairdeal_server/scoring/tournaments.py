"""The order of a tournament's table, and when a weekly one comes round."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairdeal_server.clock import DAY, to_datetime, to_ms

# A tournament keeps the order that it started with. Under the first, a deal that was never opened broke ties best.
FIRST_SCORING = 1


class Totals(NamedTuple):
    points: int = 0
    moves: int = 0
    time_ms: int = 0
    played: int = 0  # the deals that are over and count

    def order(self, scoring: int) -> tuple[int, int, int, int]:
        """Returns a key on which lower is better: by points, then most deals played, then fewest moves, then time."""
        played = 0 if scoring == FIRST_SCORING else self.played
        return -self.points, -played, self.moves, self.time_ms


def totals(games: Iterable[Totals]) -> Totals:
    return Totals(*map(sum, zip(*games, strict=True)))


def next_weekly(first_ms: int, zone: ZoneInfo, after_ms: int) -> int:
    """Returns the first instant after `after_ms` that has the weekday and hour of `first_ms` in the zone.

    Counted from the first week, so an hour that one clock change skips isn't moved for good.
    """
    first = to_datetime(first_ms).astimezone(zone)
    weeks = (after_ms - first_ms) // (7 * DAY) - 1  # one fewer, as a clock change shortens a week
    while (start_ms := to_ms(first + timedelta(weeks=weeks))) <= after_ms:
        weeks += 1
    return start_ms
