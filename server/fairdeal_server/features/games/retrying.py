"""Taking a finished game up from one of its positions, as practice that keeps the secrecy of its deal."""

from collections.abc import Sequence

from sqlalchemy import Connection, and_, exists, select, text, update

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.refusal import Refusal, locked
from fairdeal_server.core.route import Route, Routes
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.db.tables import games
from fairdeal_server.features.games import entries
from fairdeal_server.features.games.access import GameAccess
from fairdeal_server.features.games.cache import GameCache
from fairdeal_server.features.games.new_games import NewGame, Start, Started, add_practice, safe_to_resend
from fairdeal_server.features.games.replaying import ENTRIES_A_SLICE
from fairdeal_server.features.games.starting import Starter
from fairdeal_server.limits import allowances
from fairdeal_server.limits.background import give_way
from fairdeal_server.play.game import Game, Undo
from fairdeal_server.play.record import GameInfo


class Retrying:
    def __init__(self, context: Context, cache: GameCache, access: GameAccess, starter: Starter) -> None:
        self._context = context
        self._cache = cache
        self._access = access
        self._starter = starter
        # It reads and writes a whole log, so it counts as several requests.
        self.routes: Routes = [Route(requests.Retry, self._may_retry, self._retry, cost=5)]

    async def _may_retry(self, visitor: Visitor, request: requests.Retry) -> GameInfo:
        """Looking isn't enough: a race's onlooker may replay its games, but a retry would let them draw its stock."""
        seen = await self._access.player_of_finished(visitor, request)
        if seen.is_secret and not await self._context.store.read(_has_finished_attempt, visitor.me.id, seen.info):
            raise locked("Until everyone has finished this deal, only those who have played it can retry it")
        return seen.info

    async def _retry(self, visitor: Visitor, request: requests.Retry, source: GameInfo) -> replies.Game:
        log = (await self._cache.with_log(source)).log
        if request.index > len(log):
            raise Refusal(ErrorCode.BAD_REQUEST, f"This game's positions have the indexes 0 to {len(log)}")
        inherited = await practice_after(source, log[: request.index])
        if inherited.is_over:
            raise Refusal(ErrorCode.BAD_REQUEST, "The game is over at that position. Go back a move")
        # Every field is copied, as any contest may need its own to tell which deal this is.
        fields = {name: getattr(source, name) for name in NewGame._fields if name != "key_hash"}
        game = NewGame(**fields)._replace(player_id=visitor.me.id, started_ms=self._context.now())
        made: list[Started] = []  # stays empty for a resend, which writes nothing

        def make(connection: Connection, starts: Sequence[Start]) -> list[Started]:
            made[:] = [_add(connection, start, inherited, source.assisted) for start in starts]
            return made

        try:
            return await self._starter.start(safe_to_resend(make), visitor.me, game, request.key, source.date)
        finally:
            if any(made):
                allowances.charge(inherited.version)  # each entry that it wrote costs what a move does


async def practice_after(info: GameInfo, log: Sequence[str]) -> Game:
    """A log that was played under any undo rule gives the same positions and count under the free one."""
    game = Game.deal(VARIANTS[info.variant], info.cards, Undo.FREE)
    allowances.charge(len(log) / allowances.ENTRIES_REPLAYED)
    for first in range(0, len(log), ENTRIES_A_SLICE):
        game = game.replay(log[first : first + ENTRIES_A_SLICE])
        await give_way()
    return game


def _has_finished_attempt(connection: Connection, player_id: int, source: GameInfo) -> bool:
    """An attempt counts in the contest that dealt the cards, and no two contested deals have the same cards."""
    # `narrowed` changes no answer. It lets an index find the attempt, or all of the player's games would be read.
    if source.daily_id:
        narrowed = and_(games.c.daily_id == source.daily_id, text("games.ranked"))
    elif source.tournament_deal_id:
        is_attempt = text("games.tournament_deal_id IS NOT NULL AND games.ranked")
        narrowed = and_(games.c.tournament_deal_id == source.tournament_deal_id, is_attempt)
    else:
        narrowed = games.c.race_id == source.race_id
    attempt = exists().where(
        narrowed,
        games.c.player_id == player_id,
        games.c.contest == source.deal_from,
        games.c.variant == source.variant,
        games.c.cards == " ".join(source.cards),
        games.c.status.is_not(None),
    )
    return bool(connection.scalar(select(attempt)))


def _add(connection: Connection, start: Start, inherited: Game, assisted: bool) -> Started:
    if not (made := add_practice(connection, start)):
        return None
    entries.add_inherited(connection, made.info, inherited)
    if assisted:
        connection.execute(update(games).where(games.c.id == made.info.id).values(assisted=True))
    return made.info.id
