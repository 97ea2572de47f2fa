"""A daily as a contest: its deal is secret until its day closes."""

from fairdeal_server.context import Context
from fairdeal_server.core.refusal import locked
from fairdeal_server.core.visitor import Player
from fairdeal_server.features.dailies import attempts
from fairdeal_server.features.dailies.calendar import Calendar
from fairdeal_server.features.games.contests import Contest
from fairdeal_server.play.record import GameInfo

DAILY = "daily"


class DailyContest(Contest):
    name = DAILY

    def __init__(self, context: Context, calendar: Calendar) -> None:
        self._store = context.store
        self._calendar = calendar

    async def is_contested(self, info: GameInfo) -> bool:
        return not (await self._calendar.day(info.date)).closed

    async def check_may_look(self, player: Player, info: GameInfo) -> None:
        assert info.daily_id
        own = await self._store.read(attempts.of_player, player.id, [info.daily_id])
        if not (own and own[0].result):
            raise locked("Finish your own ranked game on this deal first, or wait until the day closes")

    def describe_deal(self, info: GameInfo) -> str:
        return str(info.date)

    async def par_line(self, info: GameInfo) -> tuple[str, ...] | None:
        _, daily = await self._calendar.daily(info.variant, info.date)
        return daily.line if daily.par_proven else None
