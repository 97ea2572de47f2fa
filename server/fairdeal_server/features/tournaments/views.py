"""A tournament as whoever has its link sees it: the table, and never cards."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from fairdeal_protocol import replies, rows
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.clock import DAY, to_iso
from fairdeal_server.core.user_input import page_size
from fairdeal_server.db.tables import clubs, deals, players, tournaments
from fairdeal_server.db.tables import tournament_entrants as entrant_rows
from fairdeal_server.features.clubs.groups import CLUBS
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.tournaments import entrants, series, stored
from fairdeal_server.features.tournaments.stored import RUNNING, WAITING, Tournament
from fairdeal_server.limits import allowances

PAST_SHOWN = 20
MOST_LISTED = 100
# What a list costs, in requests: its queries, and each of so many lines.
LIST_COST, LINES_A_REQUEST = 10, 10

# Built once, as building a statement takes longer than running these.
_NEXT_CODE = select(tournaments.c.code).where(tournaments.c.previous_id == bindparam("id"))
_NAMES = select(players.c.id, players.c.name).where(
    players.c.id.in_(bindparam("ids", expanding=True)), entrants.IS_SHOWN
)


def tournament_view(
    connection: Connection, code: str, player_id: int | None, now: int, limit: int = 50, offset: int = 0
) -> replies.Tournament:
    tournament = stored.by_code(connection, code)
    table = _standings(connection, tournament)
    page, own = table.page(offset, page_size(limit)), table.of({player_id})
    shown = entrants.table_rows(connection, tournament.id, [*page, *own])
    present = series.present_week(connection, tournament)
    return replies.Tournament(
        **_Names(connection, [tournament]).heading(tournament),
        difficulty=tournament.difficulty,
        undo=tournament.undo,
        now=to_iso(now),
        next=connection.scalar(_NEXT_CODE, {"id": tournament.id}),
        deals=[_deal(deal) for deal in stored_deals.of_code(connection, tournament.code)],
        offset=offset,
        total=len(table),
        rows=shown[: len(page)],
        me=shown[-1] if own else None,
        present=present.code if present else None,
        why_stopped=series.why_stopped(connection, tournament),
        scoring=tournament.scoring,
    )


def own_rows(connection: Connection, code: str, player_ids: Sequence[int]) -> dict[int, dict[str, object]]:
    """Returns what differs between those who follow one table."""
    tournament, wanted = stored.by_code(connection, code), set(player_ids)
    places = _standings(connection, tournament).of(wanted)
    shown = entrants.table_rows(connection, tournament.id, places)
    return {place.player_id: {"me": row} for place, row in zip(places, shown, strict=True)}


def listed(connection: Connection, player_id: int, now: int) -> list[rows.TournamentListing]:
    """Returns what the player is in or can join, soonest to end first, and then the last few that they were in."""
    column, is_own = tournaments.c, entrant_rows.c.player_id == player_id
    entered = select(entrant_rows.c.tournament_id).where(is_own)
    recent = entered.order_by(entrant_rows.c.tournament_id.desc()).limit(MOST_LISTED)
    ids = connection.scalars(recent).all()
    is_offered = column.club_id.in_(CLUBS.ids_of_player(connection, player_id)) | (column.opponent_id == player_id)
    own_series = select(column.series_id).where(column.id.in_(entered), column.series_id.is_not(None)).correlate(None)
    is_next_week = column.series_id.in_(connection.scalars(own_series.distinct()).all()) & column.club_id.is_(None)
    current = {
        *entrants.entered(connection, player_id),
        *stored.where(connection, column.state.in_([WAITING, RUNNING]), is_offered | is_next_week),
    }
    # One that was cancelled shows for a week, so that its entrants learn why it has gone.
    is_recent = func.coalesce(column.starts_ms, column.planned_ms, column.created_ms) > now - 7 * DAY
    is_past = ~column.state.in_([WAITING, RUNNING]) & (~column.cancelled | is_recent)
    past = stored.where(connection, column.id.in_(ids), is_past)[::-1][:PAST_SHOWN]
    shown = [*sorted(current, key=_soonest_first)[:MOST_LISTED], *past]
    allowances.charge(LIST_COST + len(shown) / LINES_A_REQUEST)
    shown_ids = [tournament.id for tournament in shown]
    mine = select(entrant_rows.c.tournament_id, entrant_rows.c.finished).where(is_own)
    finished = dict(connection.execute(mine.where(entrant_rows.c.tournament_id.in_(shown_ids))).all())
    of_shown = deals.c.code.in_([tournament.code for tournament in shown])
    sizes = dict(connection.execute(select(deals.c.code, func.count()).where(of_shown).group_by(deals.c.code)).all())
    names = _Names(connection, shown)
    return [
        rows.TournamentListing(
            **names.heading(each), deals=sizes[each.code], joined=each.id in finished, finished=finished.get(each.id, 0)
        )
        for each in shown
    ]


def _standings(connection: Connection, tournament: Tournament) -> entrants.Standings:
    return (
        entrants.Standings({}, tournament.scoring)
        if tournament.deleted
        else entrants.standings(connection, tournament.id)
    )


def _soonest_first(tournament: Tournament) -> tuple[bool, int, int]:
    return tournament.state != RUNNING, (tournament.window_ms or (0, 0))[1], tournament.id


class _Names:
    """The players and clubs that some tournaments name, read at once."""

    def __init__(self, connection: Connection, some: Sequence[Tournament]) -> None:
        player_ids = {player_id for each in some for player_id in (each.maker_id, each.opponent_id) if player_id}
        self._players: dict[int | None, str] = dict(connection.execute(_NAMES, {"ids": list(player_ids)}).all())
        self._clubs: dict[int | None, str] = {}
        if club_ids := {each.club_id for each in some if each.club_id}:
            self._clubs.update(
                connection.execute(select(clubs.c.id, clubs.c.name).where(clubs.c.id.in_(club_ids))).all()
            )

    def heading(self, tournament: Tournament) -> dict[str, Any]:
        """Returns the fields that a tournament and its line in a list share."""
        window = tournament.window_ms
        return {
            "code": tournament.code,
            "name": tournament.name,
            "state": tournament.state,
            "cancelled": tournament.cancelled,
            "why_cancelled": tournament.why_cancelled,
            "challenge": tournament.is_challenge,
            "maker": self._players.get(tournament.maker_id),
            "opponent": self._players.get(tournament.opponent_id),
            "club": tournament.club_id,
            "club_name": self._clubs.get(tournament.club_id),
            "minutes": tournament.minutes,
            "weekly": bool(tournament.weekly_zone),
            "starts_at": to_iso(window[0]) if window else None,
            "ends_at": to_iso(window[1]) if window else None,
        }


def _deal(deal: Deal) -> rows.TournamentDeal:
    title = VARIANTS[deal.variant].title
    if not deal.cards:
        return rows.TournamentDeal(index=deal.place, variant=deal.variant, title=title, par=None, commitment=None)
    return rows.TournamentDeal(
        index=deal.place, variant=deal.variant, title=title, par=deal.par, commitment=deal.commitment
    )
