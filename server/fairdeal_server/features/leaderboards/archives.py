"""A closed day, whole, for anyone who wants to check it."""

from sqlalchemy import Connection

from fairdeal_protocol import replies, requests, rows
from fairdeal_server.context import Context
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.user_input import page_size
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.database import Conflict
from fairdeal_server.db.ranking import Category, Place, Scope
from fairdeal_server.features.dailies.calendar import DayAccess
from fairdeal_server.features.dailies.days import DayAndDeal
from fairdeal_server.features.deals.archives import archive
from fairdeal_server.features.deals.stored_deals import Deal
from fairdeal_server.features.games.cache import TRIES, GameCache
from fairdeal_server.features.games.spectating import archived_game
from fairdeal_server.features.games.stored_logs import StoredGame
from fairdeal_server.features.leaderboards import results


class Archives:
    def __init__(self, context: Context, access: DayAccess, cache: GameCache) -> None:
        self._cache = cache
        self._store = context.store
        self.routes: Routes = [Route(requests.Archive, access.reader_of_closed, self.archive, cost=20)]

    async def archive(self, visitor: Visitor, request: requests.Archive, found: DayAndDeal) -> replies.Archive:
        day, daily = found
        total, page = await self._games(daily, page_size(request.limit), request.offset)
        reply = archive(
            daily, page, total=total, opens_ms=day.opens_ms, ends_ms=day.ends_ms, closes_ms=day.closes_ms, undo=day.undo
        )
        reply.annulled, reply.rest_day = day.annulled, day.is_rest_day
        reply.withdrawn = day.withdrawn.get(daily.variant, ())
        return reply

    async def _games(self, daily: Deal, limit: int, offset: int) -> tuple[int, list[rows.ArchivedGame]]:
        """Returns the number of games, and a page of them.

        If one turns out to be damaged or deleted, it has left the board, so the page is read again.
        """
        for _ in range(TRIES):
            total, places = await self._store.read(_read_places, daily, limit, offset)
            logs = await self._cache.with_logs([row["game_id"] for _, row in places])
            if len(logs) == len(places) and not any(stored.info.damage for stored in logs):
                return total, list(map(_archived, places, logs))
        raise Conflict("The board kept changing")


def _read_places(connection: Connection, daily: Deal, limit: int, offset: int) -> tuple[int, list[Place]]:
    """Returns the humans' board, then the bots', then the results that stand on neither."""
    total = 0
    places: list[Place] = []
    for category in Category:
        scope = Scope(category.value, daily.variant, daily.label)
        page = results.RANKED.page(connection, scope, limit=limit - len(places), offset=max(0, offset - total))
        total += page.total
        places += page.places
    return total, places


def _archived(place: Place, stored: StoredGame) -> rows.ArchivedGame:
    rank, row = place
    return archived_game(stored, None if row["category"] == Category.UNLISTED else rank, is_bot=row["bot"])
