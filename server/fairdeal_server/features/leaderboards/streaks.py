"""A player's streaks, read from their ranked games.

Days are read newest first, and only back to a streak's start or its checkpoint. So neither a long history nor a long
streak adds to the cost.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import chain, starmap, takewhile, tee
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, exists, func, select

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, signed_in
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.tables import IS_ATTEMPT, away_days, days, deals, games, players, results
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.dailies.days import IS_HOLIDAY, Day
from fairdeal_server.features.dailies.days import before as day_before
from fairdeal_server.features.leaderboards import streak_checkpoints
from fairdeal_server.features.leaderboards.streak_checkpoints import Checkpoint
from fairdeal_server.limits import allowances
from fairdeal_server.scoring import streaks
from fairdeal_server.scoring.rest_days import is_rest_day
from fairdeal_server.scoring.streaks import Chance, Effect

DAYS_PLAYED = "played"
FIRST_DAYS_READ = 8  # each further read takes twice as many
CHECKPOINT_DAYS = 5  # a longer streak gets a checkpoint, which is moved on at this age to stay within the first read


class PastDay(NamedTuple):
    date: str
    chances: dict[str, Chance]  # by variant


_ATTEMPT = and_(games.c.player_id == bindparam("player_id"), games.c.deal_id == deals.c.id, IS_ATTEMPT)
_IS_AWAY = (
    exists().where(away_days.c.player_id == bindparam("player_id"), away_days.c.date == days.c.date).label("is_away")
)
_CHANCES = (
    select(days.c.date, deals.c.variant, days.c.annulled, games.c.id, games.c.status, games.c.set_aside)
    .add_columns(results.c.voided, days.c.rest_weekdays, IS_HOLIDAY, _IS_AWAY)
    .join_from(days, deals, deals.c.date == days.c.date)
    .outerjoin(games, _ATTEMPT)
    .outerjoin(results, results.c.game_id == games.c.id)
    .where(days.c.date.between(bindparam("first"), bindparam("last")))
    .order_by(days.c.date.desc())
)
_NO_CHECKPOINT = Checkpoint(through="", days=0)


def streaks_route(context: Context, calendar: Calendar) -> Route[requests.Streaks, Player]:
    async def answer(visitor: Visitor, request: requests.Streaks, me: Player) -> replies.Streaks:
        today = await calendar.today()
        return replies.Streaks(today.date, *await context.store.read(of_player, me.id, today))

    def subjects(request: requests.Streaks, player_id: int | None) -> list[str]:
        return [changes.own_games_subject(player_id or ""), changes.DAYS]

    return Route(requests.Streaks, signed_in, answer, live=Live(subjects))


def of_player(connection: Connection, player_id: int, today: Day) -> tuple[rows.Streak, dict[str, rows.Streak]]:
    """Returns the streak of days played, and that of wins in each of today's games."""
    found = _measure(connection, player_id, today, today.date)
    return found.pop(DAYS_PLAYED), found


def is_checkpoint_due(connection: Connection, player_id: int, today: Day) -> bool:
    oldest_good = str(date.fromisoformat(today.date) - timedelta(days=CHECKPOINT_DAYS))
    saved = streak_checkpoints.of_player(connection, player_id).get(DAYS_PLAYED)
    return not saved or saved.through < oldest_good


def save_checkpoint(connection: Connection, player_id: int, today: Day) -> None:
    """Counts afresh within the write, so that a result voided or a day annulled meanwhile can't be missed."""
    first_open = connection.scalar(select(func.min(days.c.date)).where(~days.c.closed))
    through = day_before(connection, first_open or today.date)
    if through and connection.scalar(select(players.c.id).where(players.c.id == player_id)):
        lengths = {name: found.days for name, found in _measure(connection, player_id, today, through).items()}
        streak_checkpoints.replace(connection, player_id, through, lengths)


def history(connection: Connection, player_id: int, today: str, last: str | None = None) -> Iterator[PastDay]:
    """Yields the server's days backwards from `last` or today, and reads them only as they are wanted."""
    last, length = last or today, FIRST_DAYS_READ
    while last:
        first = str(date.fromisoformat(last) - timedelta(days=length - 1))
        found = connection.execute(_CHANCES, {"player_id": player_id, "first": first, "last": last}).all()
        allowances.charge(len(found) / allowances.DAILIES_READ)
        by_day: dict[str, dict[str, Chance]] = defaultdict(dict)
        started = {row.date for row in found if row.id is not None}
        for row in found:
            is_day_off = row.is_holiday or is_rest_day(row.date, row.rest_weekdays.split())
            stayed_away = row.is_away and row.date not in started
            by_day[row.date][row.variant] = Chance(
                status=None if row.voided or row.set_aside else row.status,
                # Once a day has ended, only a game that was begun on it can still be finished.
                is_open=not row.status and (row.date == today or row.id is not None),
                is_excused=row.annulled or row.set_aside is not None or is_day_off or stayed_away,
            )
        yield from starmap(PastDay, by_day.items())
        last, length = day_before(connection, first), 2 * length


def effects(streak: str, past: Iterable[PastDay]) -> Iterator[Effect]:
    """Returns what each day did to a streak, which is `DAYS_PLAYED` or a variant's name."""
    for _, chances in past:
        if streak == DAYS_PLAYED:
            yield streaks.on_days_played(chances.values())
        elif streak in chances:
            yield streaks.on_wins(chances[streak])


def _measure(connection: Connection, player_id: int, today: Day, last: str) -> dict[str, rows.Streak]:
    names, saved = [DAYS_PLAYED, *today.dailies], streak_checkpoints.of_player(connection, player_id)
    pasts = tee(history(connection, player_id, today.date, last), len(names))
    return {name: _streak(name, past, saved.get(name, _NO_CHECKPOINT)) for name, past in zip(names, pasts, strict=True)}


def _streak(name: str, past: Iterable[PastDay], checkpoint: Checkpoint) -> rows.Streak:
    newest_first = effects(name, takewhile(lambda day: day.date > checkpoint.through, past))
    today = next(newest_first, Effect.SKIPPED)
    return rows.Streak(streaks.current(chain([today], newest_first), checkpoint.days), today is Effect.COUNTS)
