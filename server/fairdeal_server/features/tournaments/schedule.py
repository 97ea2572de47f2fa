"""A tournament's life: it starts when it is due and its deals are ready, and finishes once its games have all ended."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, case, exists, func, select, update

from fairdeal_server.clock import DAY, MINUTE
from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.visitor import Player
from fairdeal_server.db.tables import deals, games, tournament_entrants, tournaments
from fairdeal_server.features.accounts import players
from fairdeal_server.features.clubs.groups import CLUBS
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.tournaments import entering, entrants, moderation, series, stored
from fairdeal_server.features.tournaments.plans import SHORTEST_MINUTES, Plan
from fairdeal_server.features.tournaments.stored import FINISHED, RUNNING, WAITING, Cancelled, Tournament
from fairdeal_server.play.record import FinishedGame, GameInfo
from fairdeal_server.scoring.tournaments import next_weekly

TIME_TO_ANSWER = 7 * DAY  # a challenge


def _due_moments() -> tuple[ColumnElement[int], ColumnElement[int]]:
    """Returns when a tournament is to start, and when it is to lapse or end. Either may be NULL."""
    column, deal = tournaments.c, deals.c
    is_unanswered = column.is_challenge & column.planned_ms.is_(None)
    has_its_deals = ~exists().where(deal.code == column.code, deal.cards == "")
    start = case(((column.state == WAITING) & ~is_unanswered & has_its_deals, func.coalesce(column.planned_ms, 0)))
    end = case((column.state == RUNNING, column.ends_ms), (is_unanswered, column.created_ms + TIME_TO_ANSWER))
    return start, end


_START, _END = _due_moments()
_IS_OPEN = tournaments.c.state.in_([WAITING, RUNNING])
_DUE = (
    select(tournaments.c.id)
    .where(_IS_OPEN, (bindparam("now", type_=BigInteger) >= _START) | (bindparam("trusted", type_=BigInteger) >= _END))
    .order_by(tournaments.c.id)
)
_NEXT_DUE = select(func.min(_START), func.min(_END)).where(_IS_OPEN)


class Schedule:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._clock = context.now
        self._hooks = context.hooks

    async def run_what_is_due(self) -> int | None:
        """Starts, ends or calls off each tournament that is due, and returns when the next one is."""
        ids = await self._store.read(_due, self._clock(), self._clock.trusted())
        await self._context.change_listener.confirm_time()
        await for_each(ids, lambda tournament_id: self._store.write(self._advance, tournament_id))
        return await self._store.read(_next_due_ms)

    def _advance(self, connection: Connection, tournament_id: int) -> None:
        """Looks again, as another node may have been first, or the time may have gone back."""
        tournament, trusted = stored.by_id(connection, tournament_id), self._clock.trusted()
        # Showing cards can't be taken back, so one that was made before a doubted jump of the clock waits it out.
        now = self._clock.for_game(tournament.created_ms)
        if tournament.state == RUNNING:
            if (tournament.ends_ms or 0) <= trusted and not _has_games_in_play(connection, tournament):
                _finish(self._hooks, connection, tournament, by_clock_ms=trusted)
                _stop_if_deserted(connection, tournament, trusted)
        elif tournament.state != WAITING:
            return
        elif tournament.is_challenge and not tournament.planned_ms:
            if tournament.created_ms <= trusted - TIME_TO_ANSWER:
                entering.call_off(connection, tournament, Cancelled.LAPSED, trusted)
        elif (window := tournament.window_ms) and window[1] <= trusted:  # the server was off all the while
            _plan_next_week(connection, entering.call_off(connection, tournament, Cancelled.MISSED, trusted), now)
        elif (tournament.planned_ms or 0) <= now:
            _start(self._hooks, connection, tournament, now)


def _due(connection: Connection, now: int, trusted: int) -> Sequence[int]:
    return connection.scalars(_DUE, {"now": now, "trusted": trusted}).all()


def _next_due_ms(connection: Connection) -> int | None:
    return min((moment for moment in connection.execute(_NEXT_DUE).one() if moment is not None), default=None)


def _start(hooks: Hooks, connection: Connection, tournament: Tournament, now: int) -> None:
    """Starts a tournament. One that starts late keeps its planned end, unless that would leave too little time."""
    starts_ms, ends_ms = tournament.window_ms or (now, now + tournament.minutes * MINUTE)
    if now > starts_ms + MINUTE:
        starts_ms, ends_ms = now, max(ends_ms, now + SHORTEST_MINUTES * MINUTE)
    stored.change(connection, tournament, state=RUNNING, starts_ms=starts_ms, ends_ms=ends_ms)
    stored_deals.fix_steps(connection, deals.c.code == tournament.code)
    _plan_next_week(connection, tournament, now)
    hooks.tournament_started.run(connection, tournament.id)


def _plan_next_week(connection: Connection, tournament: Tournament, now: int) -> None:
    """Plans a weekly tournament's next week, unless its maker has gone."""
    if not (tournament.weekly_zone and tournament.first_planned_ms):
        return
    if stored.where(connection, tournaments.c.previous_id == tournament.id):  # it was planned under a false time
        return
    maker = players.by_id(connection, tournament.maker_id) if tournament.maker_id else None
    if (
        not maker
        or not maker.may_sign_in
        or (tournament.club_id and tournament.club_id not in CLUBS.ids_of_player(connection, maker.id))
    ):
        stored.change(connection, tournament, maker_left=True)
        return
    plan = Plan(
        name=tournament.name,
        variants=[deal.variant for deal in stored_deals.of_code(connection, tournament.code)],
        difficulty=tournament.difficulty,
        minutes=tournament.minutes,
        undo=tournament.undo,
        planned_ms=next_weekly(tournament.first_planned_ms, ZoneInfo(tournament.weekly_zone), now),
        club_id=tournament.club_id,
        weekly_zone=tournament.weekly_zone,
        first_planned_ms=tournament.first_planned_ms,
        previous_id=tournament.id,
        series_id=tournament.series_id,
    )
    entering.add(connection, plan, maker.id, now)


def _stop_if_deserted(connection: Connection, week: Tournament, now: int) -> None:
    """Stops a series that nobody plays any more.

    A week that has begun already, as a change of the clocks can make it, gets its chance.
    """
    coming = series.present_week(connection, week)
    if (
        coming
        and coming.state == WAITING
        and coming.series_id
        and series.has_been_deserted(connection, coming.series_id)
    ):
        entering.call_off(connection, coming, Cancelled.UNPLAYED, now)


def cancel_for_lost_results(connection: Connection, tournament: Tournament, now: int) -> None:
    """Cancels one whose players have seen its cards in games that are gone. A weekly one goes on next week."""
    moderation.close_games(connection, tournament, now)
    _plan_next_week(connection, entering.call_off(connection, tournament, Cancelled.RESULTS_LOST), now)


def _has_games_in_play(connection: Connection, tournament: Tournament) -> bool:
    in_play = exists().where(games.c.status.is_(None), games.c.closes_ms == tournament.ends_ms)
    return bool(connection.scalar(select(in_play.where(games.c.deal_id.in_(stored.deal_ids(tournament))))))


def _finish(hooks: Hooks, connection: Connection, tournament: Tournament, by_clock_ms: int | None = None) -> None:
    stored.change(connection, tournament, state=FINISHED, finished_ms=by_clock_ms)
    hooks.tournament_finished.run(connection, tournament.id)


def count_results(hooks: Hooks, connection: Connection, finished: Sequence[FinishedGame]) -> None:
    for game in finished:
        count_result(hooks, connection, game.info)


def count_result(hooks: Hooks, connection: Connection, info: GameInfo) -> None:
    if tournament := entrants.recount_for_game(connection, info):
        _finish_if_both_are_done(hooks, connection, tournament)


def _finish_if_both_are_done(hooks: Hooks, connection: Connection, tournament: Tournament) -> None:
    if not tournament.is_challenge or tournament.state != RUNNING:
        return
    column, size = tournament_entrants.c, len(stored_deals.of_code(connection, tournament.code))
    if not connection.scalar(select(exists().where(column.tournament_id == tournament.id, column.finished < size))):
        _finish(hooks, connection, tournament)


def carry_on_without(hooks: Hooks, connection: Connection, player: Player) -> None:
    """Takes out a player who is being deleted.

    Their tournaments go on, and a challenge that hasn't started is cancelled.
    """
    column = tournaments.c
    entrants.remove(connection, player)
    is_theirs = (column.maker_id == player.id) | (column.opponent_id == player.id)
    for challenge in stored.where(connection, column.is_challenge, _IS_OPEN, is_theirs):
        if challenge.state == WAITING:
            entering.call_off(connection, challenge, Cancelled.PLAYER_GONE)
        _finish_if_both_are_done(hooks, connection, challenge)
    for role in (column.maker_id, column.opponent_id):
        connection.execute(update(tournaments).where(role == player.id).values({role: None}))
