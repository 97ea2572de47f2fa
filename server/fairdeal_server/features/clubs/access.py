"""Who may read a table that can be narrowed to a club."""

from typing import Protocol

from fairdeal_protocol import ErrorCode
from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.core.visitor import Player, Visitor
from fairdeal_server.features.clubs.groups import CLUBS


class AboutATable(Protocol):
    club: int | None


def not_a_member() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "You aren't in that club")


class ClubAccess:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def table_reader(self, visitor: Visitor, request: AboutATable) -> Player | None:
        player = await self._context.access.reader(visitor, request)
        if request.club is not None and not await self.is_member(request.club, visitor.me):
            raise not_a_member()
        return player

    async def is_member(self, club_id: int, player: Player) -> bool:
        return club_id in await self._context.store.read(CLUBS.ids_of_player, player.id)
