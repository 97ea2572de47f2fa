"""Has the solver choose the tournaments' deals: one at a time, taking turns between their makers."""

from typing import NamedTuple

from sqlalchemy import Connection, select, update

from fairdeal_server.context import Context
from fairdeal_server.core.chores import for_each
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import changes, nodes
from fairdeal_server.db.tables import deals, tournaments
from fairdeal_server.features.deals import stored_deals
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.tournaments import stored
from fairdeal_server.features.tournaments.stored import WAITING
from fairdeal_server.solver.pool import SolverBusy, SolverFailed

_UNCHOSEN = (
    select(tournaments.c.id, deals.c.id, deals.c.chosen_by, tournaments.c.maker_id)
    .join_from(tournaments, deals, deals.c.code == tournaments.c.code)
    .where(tournaments.c.state == WAITING, deals.c.cards == "")
    .order_by(tournaments.c.planned_ms.nulls_first(), deals.c.id)
)


class _Turn(NamedTuple):
    tournament_id: int
    deal_id: int
    maker_id: int | None


class DealChooser:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._node_id = context.heartbeat.node_id

    async def choose_missing(self) -> int | None:
        """Chooses every missing deal, in passes that serve each maker once.

        A tournament whose deal fails sits out the later passes. While any deal is left, the work stays due.
        """
        store = self._context.store
        failed: set[int] = set()
        faults: list[Exception] = []
        has_moved_on = True

        async def serve(turn: _Turn) -> None:
            nonlocal has_moved_on
            try:
                has_moved_on |= await self._has_chosen(turn)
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
        is_any_left = await store.read(lambda connection: connection.execute(_UNCHOSEN.limit(1)).first())
        return self._context.now() if is_any_left else None

    def _turns(self, connection: Connection, failed: set[int]) -> list[_Turn]:
        """Returns each maker's deal that is due first. Those that another node is choosing are left to it."""
        found = connection.execute(_UNCHOSEN).all()
        others = {node.id for node in nodes.others_running(connection, self._node_id)} if found else set()
        first: dict[int | None, _Turn] = {}
        for tournament_id, deal_id, node_id, maker_id in found:
            if node_id not in others and tournament_id not in failed:
                first.setdefault(maker_id, _Turn(tournament_id, deal_id, maker_id))
        return list(first.values())

    async def _has_chosen(self, turn: _Turn) -> bool:
        context = self._context
        deal = await context.store.read(stored_deals.by_id, turn.deal_id)
        try:
            with context.solver_shares.one_for(turn.maker_id or 0):
                await context.store.write(_claim, deal, self._node_id)
                chosen = await stored_deals.choose(context.solver, deal)
        except (Refusal, SolverBusy):
            return False  # the maker's share is used up for now
        except SolverFailed as failure:
            context.troubles.note("tournament deals", f"No deal was found for tournament {deal.code}: {failure}")
            raise
        context.troubles.note("tournament deals", None)
        await context.store.write(_save, chosen)
        return True


def _claim(connection: Connection, deal: Deal, node_id: str) -> None:
    connection.execute(update(deals).where(deals.c.id == deal.id).values(chosen_by=node_id))


def _save(connection: Connection, deal: Deal) -> None:
    stored_deals.save_choice(connection, deal)
    changes.announce(connection, stored.table_subject(str(deal.code)))
