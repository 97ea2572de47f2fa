"""What opens when a tournament has finished: its par lines, and a text to share."""

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests
from fairdeal_server.context import Context
from fairdeal_server.core.links import shared_text
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.deals.archives import par_replay
from fairdeal_server.features.tournaments import entrants, stored
from fairdeal_server.features.tournaments.access import TournamentAccess
from fairdeal_server.features.tournaments.stored import Tournament

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_PODIUM = 5


class Aftermath:
    def __init__(self, context: Context, access: TournamentAccess) -> None:
        self._context = context
        self.routes: Routes = [
            Route(requests.TournamentSolution, access.reader_of_cards, self.solution),
            Route(requests.TournamentShare, access.reader_of_finished, self.share),
        ]

    async def solution(
        self, visitor: Visitor, request: requests.TournamentSolution, found: Tournament
    ) -> replies.Replay:
        return par_replay(await self._context.store.read(stored.deal_at, found, request.index))

    async def share(self, visitor: Visitor, request: requests.TournamentShare, found: Tournament) -> replies.Share:
        settings = self._context.settings
        lines = await self._context.store.read(_share_lines, found, visitor.player_id)
        return shared_text(settings.public_url, [f"{settings.name} · {found.name}", *lines], "tournament", found.code)


def _share_lines(connection: Connection, tournament: Tournament, player_id: int | None) -> list[str]:
    places = entrants.places(connection, tournament.id)
    podium = [place for place in places if place.rank in _MEDALS and place.totals.points][:_MOST_ON_PODIUM]
    lines = [
        f"{_MEDALS[row.rank]} {row.name} · {row.points}"
        for row in entrants.table_rows(connection, tournament.id, podium)
    ]
    own = [place for place in places if place.player_id == player_id and place not in podium]
    return [*lines, *(f"Me: #{place.rank} of {len(places)} · {place.totals.points}" for place in own)]
