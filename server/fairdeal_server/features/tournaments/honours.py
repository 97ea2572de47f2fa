"""For a profile: the tournaments that a player has won, and the asker's record against them."""

from collections import Counter

from sqlalchemy import Connection, and_, exists, func, or_, select, tuple_

from fairdeal_protocol import ErrorCode, replies, requests, rows
from fairdeal_server.clock import to_iso
from fairdeal_server.core import allowances
from fairdeal_server.core.context import Context
from fairdeal_server.core.live import Live
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.route import Route
from fairdeal_server.core.user_input import name_key
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.db import changes
from fairdeal_server.db.tables import days, players, results, tournament_entrants, tournaments
from fairdeal_server.features.accounts import names
from fairdeal_server.features.tournaments import challenge_settings
from fairdeal_server.features.tournaments.entrants import IS_SHOWN
from fairdeal_server.features.tournaments.stored import FINISHED
from fairdeal_server.rules.variants import VARIANTS

WINS_SHOWN = 20
ROWS_COMPARED = 1000  # count as one more request

_WAS_PLAYED = (tournaments.c.state == FINISHED) & ~tournaments.c.cancelled


def honours_route(context: Context) -> Route[requests.Honours, Player | None]:
    async def honours(visitor: Visitor, request: requests.Honours, asker: Player | None) -> replies.Honours:
        return await context.store.read(_honours, request.name, asker)

    return Route(requests.Honours, context.access.reader, honours, live=Live(_subjects, _subjects_in))


def _subjects(request: requests.Honours, player_id: int | None) -> list[str]:
    return [changes.ENDINGS, changes.DAYS, *map(changes.board_subject, VARIANTS)]


def _subjects_in(reply: replies.Honours) -> list[str]:
    return [challenge_settings.subject(reply.name)]


def _honours(connection: Connection, typed_name: str, asker: Player | None) -> replies.Honours:
    player = names.by_any_name(connection, name_key(typed_name))
    if not player or player.banned:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no player of that name")
    rival_id = asker.id if asker and asker.id != player.id else None
    allowances.charge(_rows_compared(connection, player.id, rival_id) / ROWS_COMPARED)
    return replies.Honours(
        name=player.name,
        takes_challenges=challenge_settings.takes_challenges(connection, player.id),
        wins=_wins(connection, player.id),
        dailies=_over_dailies(connection, rival_id, player.id) if rival_id else None,
        challenges=_over_challenges(connection, rival_id, player.id) if rival_id else None,
    )


def _rows_compared(connection: Connection, player_id: int, rival_id: int | None) -> int:
    """The tables of all the player's tournaments, and all the asker's results."""
    its = tournament_entrants.c
    entered = select(its.tournament_id).where(its.player_id == player_id).correlate(None)
    in_tables = select(func.count()).where(its.tournament_id.in_(entered)).scalar_subquery()
    own_results = select(func.count()).where(results.c.player_id == (rival_id or 0)).scalar_subquery()
    return sum(connection.execute(select(in_tables, own_results)).one())


def _wins(connection: Connection, player_id: int) -> list[rows.TournamentWin]:
    """Newest first, and without their codes, which are for those who were given the link. A win needs a rival."""
    own, other = tournament_entrants.alias("own"), tournament_entrants.alias("other")
    rivals = select(other).join_from(other, players).correlate(own)
    rivals = rivals.where(other.c.tournament_id == own.c.tournament_id, IS_SHOWN)
    rivals = rivals.where(other.c.player_id != player_id, other.c.finished > 0)
    is_better = tuple_(-other.c.points, other.c.moves, other.c.time_ms) < tuple_(
        -own.c.points, own.c.moves, own.c.time_ms
    )
    count = rivals.with_only_columns(func.count()).scalar_subquery()
    query = select(tournaments.c.name, tournaments.c.ends_ms, own.c.points, count).join_from(own, tournaments)
    query = query.where(own.c.player_id == player_id, own.c.points > 0, _WAS_PLAYED, ~tournaments.c.is_challenge)
    query = query.where(rivals.exists(), ~rivals.where(is_better).exists())
    return [
        rows.TournamentWin(name, to_iso(ends_ms), points, rival_count + 1)
        for name, ends_ms, points, rival_count in connection.execute(
            query.order_by(own.c.tournament_id.desc()).limit(WINS_SHOWN)
        )
    ]


def _over_dailies(connection: Connection, own_id: int, their_id: int) -> rows.HeadToHead:
    own, theirs = results.alias("own"), results.alias("theirs")
    same_daily = and_(
        theirs.c.player_id == their_id, theirs.c.variant == own.c.variant, theirs.c.period == own.c.period
    )
    outcomes = (own.c.score < theirs.c.score, own.c.score == theirs.c.score, own.c.score > theirs.c.score)
    query = select(*(func.count().filter(outcome) for outcome in outcomes)).select_from(own.join(theirs, same_daily))
    query = query.where(own.c.player_id == own_id, ~or_(own.c.voided, theirs.c.voided))
    query = query.where(~exists().where(days.c.date == own.c.period, days.c.annulled))
    won, drawn, lost = map(int, connection.execute(query).one())
    return rows.HeadToHead(won, drawn, lost)


def _over_challenges(connection: Connection, own_id: int, their_id: int) -> rows.HeadToHead:
    """One that neither played counts for nobody."""
    own, theirs = tournament_entrants.alias("own"), tournament_entrants.alias("theirs")
    sums = [column for row in (own, theirs) for column in (-row.c.points, row.c.moves, row.c.time_ms)]
    both = own.join(tournaments).join(theirs, theirs.c.tournament_id == own.c.tournament_id)
    query = select(*sums).select_from(both).where(own.c.player_id == own_id, theirs.c.player_id == their_id)
    query = query.where(tournaments.c.is_challenge, _WAS_PLAYED, own.c.finished + theirs.c.finished > 0)
    signs = Counter((row[:3] > row[3:]) - (row[:3] < row[3:]) for row in connection.execute(query))
    return rows.HeadToHead(won=signs[-1], drawn=signs[0], lost=signs[1])
