"""Has the solver choose the tournaments' deals: one at a time, taking turns between their makers."""

from typing import NamedTuple

from sqlalchemy import Connection, select, update

from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes, nodes
from fairdeal_server.db.tables import tournament_deals, tournaments
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.stored import WAITING, Deal, Tournament
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

_UNCHOSEN = (
    select(tournaments.c.id, tournament_deals.c.id, tournament_deals.c.chosen_by, tournaments.c.maker_id)
    .join_from(tournament_deals, tournaments)
    .where(tournaments.c.state == WAITING, tournament_deals.c.candidate.is_(None))
    .order_by(tournaments.c.planned_ms.nulls_first(), tournament_deals.c.id)
)


class _Turn(NamedTuple):
    tournament_id: int
    deal_id: int


class DealChooser:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._node_id = context.heartbeat.node_id

    async def choose_missing(self) -> None:
        """Each round serves every maker once. A tournament whose deal fails sits out the later rounds."""
        store = self._context.store
        failed: set[int] = set()
        faults: list[Exception] = []
        has_moved_on = True

        async def serve(turn: _Turn) -> None:
            nonlocal has_moved_on
            try:
                has_moved_on |= await self._has_chosen(*await store.read(_with_tournament, turn.deal_id))
            except Exception as failure:
                failed.add(turn.tournament_id)
                has_moved_on = True
                if not isinstance(failure, SolverFailed):  # which has been noted as a trouble
                    raise

        while has_moved_on:
            has_moved_on = False
            try:
                await for_each(await store.read(self._turns, failed), serve)
            except ExceptionGroup as group:
                faults += group.exceptions
        if faults:
            raise ExceptionGroup("some deals failed, and the others were chosen", faults)

    def _turns(self, connection: Connection, failed: set[int]) -> list[_Turn]:
        """For each maker, their deal that is due first. Another node's are left to it."""
        found = connection.execute(_UNCHOSEN).all()
        others = {node.id for node in nodes.others_running(connection, self._node_id)} if found else set()
        first: dict[int | None, _Turn] = {}
        for tournament_id, deal_id, node_id, maker_id in found:
            if node_id not in others and tournament_id not in failed:
                first.setdefault(maker_id, _Turn(tournament_id, deal_id))
        return list(first.values())

    async def _has_chosen(self, tournament: Tournament, deal: Deal) -> bool:
        context = self._context
        try:
            with context.solver_shares.one_for(tournament.maker_id or 0):
                await context.store.write(_change_if_unchosen, deal, chosen_by=self._node_id)
                chosen = await context.solver.choose_deal(deal.variant, deal.seed, tournament.difficulty)
        except (Refusal, SolverBusy):
            return False  # the maker's share is used up for now
        except SolverFailed as failure:
            context.troubles.note("tournament deals", f"No deal was found for tournament {tournament.code}: {failure}")
            raise
        context.troubles.note("tournament deals", None)
        await context.store.write(_save, tournament, deal, chosen)
        return True


def _with_tournament(connection: Connection, deal_id: int) -> tuple[Tournament, Deal]:
    return stored.of_deal(connection, deal_id), stored.deals_where(connection, tournament_deals.c.id == deal_id)[0]


def _save(connection: Connection, tournament: Tournament, deal: Deal, chosen: ChosenDeal) -> None:
    cards, line = " ".join(chosen.cards), " ".join(chosen.line)
    _change_if_unchosen(connection, deal, candidate=chosen.candidate, cards=cards, line=line, par_proven=chosen.proven)
    changes.announce(connection, stored.table_subject(tournament.code))


def _change_if_unchosen(connection: Connection, /, deal: Deal, **values: object) -> None:
    """A deal's hash is published once it is chosen, so the first choice stands."""
    its = tournament_deals.c
    connection.execute(update(tournament_deals).where(its.id == deal.id, its.candidate.is_(None)).values(values))
