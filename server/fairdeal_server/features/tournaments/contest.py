"""A tournament as a contest: each of its deals is secret until it has finished."""

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import locked
from fairdeal_server.core.visitor import Player
from fairdeal_server.db.tables import tournament_deals
from fairdeal_server.features.games.contests import Contest
from fairdeal_server.features.tournaments import entrants, stored
from fairdeal_server.features.tournaments.stored import FINISHED, TOURNAMENT
from fairdeal_server.play.record import GameInfo


class TournamentContest(Contest):
    name = TOURNAMENT

    def __init__(self, context: Context) -> None:
        self._store = context.store

    async def is_contested(self, info: GameInfo) -> bool:
        assert info.tournament_deal_id
        return (await self._store.read(stored.of_deal, info.tournament_deal_id)).state != FINISHED

    async def check_may_look(self, player: Player, info: GameInfo) -> None:
        assert info.tournament_deal_id
        own = await self._store.read(entrants.attempts, [info.tournament_deal_id], [player.id])
        if not (own and own[0].result):
            raise locked("Finish your own game on this deal first, or wait until the tournament ends")

    def describe_deal(self, info: GameInfo) -> str:
        return "tournament"

    async def par_line(self, info: GameInfo) -> tuple[str, ...] | None:
        (deal,) = await self._store.read(stored.deals_where, tournament_deals.c.id == info.tournament_deal_id)
        return deal.line if deal.par_proven else None
