"""The weeks of a weekly tournament, taken together."""

from sqlalchemy import Connection, exists, select

from fairdeal_server.db.tables import gone_entrants, tournament_entrants, tournaments
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.stored import FINISHED, RUNNING, WAITING, Cancelled, Tournament

EMPTY_WEEKS_TO_STOP = 3

_ENTRANT = tournament_entrants.c


def present_week(connection: Connection, week: Tournament) -> Tournament | None:
    """Returns the week that is on, or else the one to come."""
    if not week.series_id:
        return None
    column = tournaments.c
    return next(
        iter(stored.where(connection, column.series_id == week.series_id, column.state.in_([WAITING, RUNNING]))), None
    )


def why_stopped(connection: Connection, week: Tournament) -> str | None:
    """Returns the reason why a weekly tournament has no week to come, or None if it has one."""
    if not week.series_id:
        return None
    in_series = stored.EVERY.where(tournaments.c.series_id == week.series_id)
    (last,) = stored.read(connection, in_series.order_by(None).order_by(tournaments.c.id.desc()).limit(1))
    if last.state == WAITING:
        return None
    if last.maker_left:
        return "maker_left"
    if last.cancelled and last.why_cancelled != Cancelled.UNPLAYED:
        return Cancelled.CALLED_OFF.value
    return Cancelled.UNPLAYED.value


def has_been_deserted(connection: Connection, series_id: int) -> bool:
    """Returns whether nobody played in any of the last few weeks that were held."""
    column = tournaments.c
    was_played = exists().where(_ENTRANT.tournament_id == column.id, _ENTRANT.finished > 0)
    was_played_by_gone = exists().where(gone_entrants.c.tournament_id == column.id, gone_entrants.c.finished > 0)
    held = select(was_played | was_played_by_gone).select_from(tournaments)
    held = held.where(column.series_id == series_id, column.state == FINISHED, ~column.cancelled)
    last_weeks = connection.scalars(held.order_by(column.id.desc()).limit(EMPTY_WEEKS_TO_STOP)).all()
    return len(last_weeks) == EMPTY_WEEKS_TO_STOP and not any(last_weeks)


def players_of(connection: Connection, series_id: int) -> list[int]:
    """Returns the ids of all who have been in any of its weeks."""
    query = select(_ENTRANT.player_id).join(tournaments).where(tournaments.c.series_id == series_id)
    return list(connection.scalars(query.distinct()))
