"""A player's streaks, read from their ranked games.

Nothing is stored, so voiding a result or annulling a day needs no recount. Days are read newest first and only as far
as a streak reaches, so a history behind the last missed day costs nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import tee

from sqlalchemy import Connection, and_, bindparam, func, select, text

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Route
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db.tables import dailies, days, games, results
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import Day
from fairdeal_server.scoring import streaks
from fairdeal_server.scoring.streaks import Chance, Effect

FIRST_DAYS_READ = 8  # each further read takes twice as many

Chances = dict[str, Chance]  # one day's, by variant

_ATTEMPT = and_(
    games.c.player_id == bindparam("player_id"),
    games.c.daily_id == dailies.c.id,
    text("games.ranked"),  # SQLite uses a partial index only if its condition is spelled the same
)
_CHANCES = (
    select(days.c.date, dailies.c.variant, days.c.annulled, games.c.id, games.c.status, games.c.set_aside)
    .add_columns(results.c.voided)
    .join_from(days, dailies, dailies.c.date == days.c.date)
    .outerjoin(games, _ATTEMPT)
    .outerjoin(results, results.c.game_id == games.c.id)
    .where(days.c.date.between(bindparam("first"), bindparam("last")))
    .order_by(days.c.date.desc())
)
_DAY_BEFORE = select(func.max(days.c.date)).where(days.c.date < bindparam("date"))


def streaks_route(context: Context, calendar: Calendar) -> Route[requests.Streaks, Player]:
    async def answer(visitor: Visitor, request: requests.Streaks, me: Player) -> replies.Streaks:
        today = await calendar.today()
        return replies.Streaks(today.date, *await context.store.read(of_player, me.id, today))

    return Route(requests.Streaks, context.access.player, answer)


def of_player(connection: Connection, player_id: int, today: Day) -> tuple[rows.Streak, dict[str, rows.Streak]]:
    """The streak of days played, and that of wins in each of today's games."""
    for_days, *for_wins = tee(history(connection, player_id, today.date), 1 + len(today.dailies))
    wins = zip(today.dailies, for_wins, strict=True)
    return _streak(days_played(for_days)), {variant: _streak(wins_in(variant, past)) for variant, past in wins}


def history(connection: Connection, player_id: int, today: str) -> Iterator[Chances]:
    """The server's days from today backwards, read as they are wanted."""
    last: str | None = today
    length = FIRST_DAYS_READ
    while last:
        first = str(date.fromisoformat(last) - timedelta(days=length - 1))
        found = connection.execute(_CHANCES, {"player_id": player_id, "first": first, "last": last}).all()
        by_day: dict[str, Chances] = defaultdict(dict)
        for day, variant, annulled, game_id, status, set_aside, voided in found:
            # Once a day has ended, only a game that was begun on it can still be finished.
            is_open = not status and (day == today or game_id is not None)
            by_day[day][variant] = Chance(None if voided else status, is_open, annulled or set_aside is not None)
        yield from by_day.values()
        last, length = connection.scalar(_DAY_BEFORE, {"date": first}), 2 * length


def days_played(past: Iterable[Chances]) -> Iterator[Effect]:
    return (streaks.on_days_played(chances.values()) for chances in past)


def wins_in(variant: str, past: Iterable[Chances]) -> Iterator[Effect]:
    return (streaks.on_wins(chances[variant]) for chances in past if variant in chances)


def _streak(newest_first: Iterator[Effect]) -> rows.Streak:
    today = next(newest_first, Effect.SKIPPED)
    if today is Effect.BREAKS:
        return rows.Streak(0, has_today=False)
    has_today = today is Effect.COUNTS
    return rows.Streak(has_today + streaks.current(newest_first), has_today)
