"""The organiser's operations on tournaments. They never give a code, which lets whoever has it join."""

from typing import NamedTuple

from sqlalchemy import Connection, case, func, select, update

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.user_input import read_name
from fairdeal_server.db import changes
from fairdeal_server.db.tables import clubs, games, players, tournament_entrants, tournaments
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.plans import LONGEST_NAME
from fairdeal_server.features.tournaments.stored import FINISHED, Cancelled, Tournament

# In place of its name, so that every client tells its players, in their lists and at the card table.
DELETED_NAME = "Deleted by the organiser"

# A challenge has no name of its own, and concerns only its two players.
_IS_LISTED = ~tournaments.c.is_challenge & tournaments.c.deleted.is_(None)
_LISTED = (
    select(
        tournaments.c.id,
        tournaments.c.name,
        case((tournaments.c.cancelled, "cancelled"), else_=tournaments.c.state),
        players.c.name,
        clubs.c.name,
        select(func.count()).where(tournament_entrants.c.tournament_id == tournaments.c.id).scalar_subquery(),
        tournaments.c.weekly_zone.is_not(None),
        func.coalesce(tournaments.c.starts_ms, tournaments.c.planned_ms),
    )
    .outerjoin_from(tournaments, players, players.c.id == tournaments.c.maker_id)
    .outerjoin(clubs, clubs.c.id == tournaments.c.club_id)
    .where(_IS_LISTED)
    .order_by(tournaments.c.id.desc())
)


class ListedTournament(NamedTuple):
    id: int
    name: str
    state: str  # as it is stored, or "cancelled"
    maker: str | None
    club: str | None
    players: int
    weekly: bool
    starts_ms: int | None


def page(connection: Connection, limit: int | None = None, offset: int = 0) -> tuple[list[ListedTournament], int]:
    """Returns a page of tournaments, newest first, and how many there are."""
    found = [ListedTournament(*row) for row in connection.execute(_LISTED.limit(limit).offset(offset))]
    return found, connection.execute(select(func.count(tournaments.c.id)).where(_IS_LISTED)).scalar_one()


def find(connection: Connection, tournament_id: int) -> Tournament:
    if not (found := stored.where(connection, tournaments.c.id == tournament_id, _IS_LISTED)):
        raise Refusal(ErrorCode.NOT_FOUND, f"There is no tournament {tournament_id}. It may have been deleted")
    return found[0]


def rename(connection: Connection, actor: Actor, tournament_id: int, typed_name: str) -> tuple[str, str]:
    """Returns the old name and the new."""
    name, tournament = read_name(typed_name, LONGEST_NAME), find(connection, tournament_id)
    if name != tournament.name:
        stored.change(connection, tournament, name=name)
        changes.announce(connection, changes.ENDINGS)  # its winners' honours name it
        record(connection, actor, "renamed a tournament", f"from {tournament.name} to {name}")
    return tournament.name, name


def delete(connection: Connection, actor: Actor, tournament_id: int) -> None:
    """Deletes a tournament's name, table and winners. Its row stays, as its players keep their games."""
    tournament = find(connection, tournament_id)
    stored.change(
        connection,
        tournament,
        name=DELETED_NAME,
        state=FINISHED,
        cancelled=True,
        deleted=True,
        why_cancelled=Cancelled.DELETED.value,
    )
    close_games(connection, tournament, actor.now)
    record(connection, actor, "deleted a tournament", tournament.name)


def close_games(connection: Connection, tournament: Tournament, now: int) -> None:
    """Makes the time run out on its games, so that a server ends them as it ends any other, and tells whoever is at the
    table.
    """
    in_play = update(games).where(games.c.status.is_(None), games.c.closes_ms > now)
    closing = in_play.where(games.c.deal_id.in_(stored.deal_ids(tournament)), games.c.ranked)
    closes_ms = case((games.c.started_ms > now, games.c.started_ms), else_=now)
    if connection.execute(closing.values(closes_ms=closes_ms)).rowcount:
        changes.announce(connection, changes.GAMES)
