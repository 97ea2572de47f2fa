"""A closed day's par line, as a replay."""

from fairdeal_protocol import replies, requests
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.dailies.days import DayAndDeal
from fairdeal_server.features.games.spectating import all_layouts
from fairdeal_server.play.game import Game
from fairdeal_server.rules.variants import VARIANTS

MS_A_MOVE = 1000


async def solution(visitor: Visitor, request: requests.Solution, found: DayAndDeal) -> replies.Replay:
    day, daily = found
    times_ms = [MS_A_MOVE * move for move in range(1, daily.par + 1)]
    return replies.Replay(
        game=None,
        variant=daily.variant,
        name="Par",
        deal=day.date,
        status="won",
        ending=None,
        par=daily.par,
        time_ms=times_ms[-1],
        log=daily.line,
        times_ms=times_ms,
        layouts=await all_layouts(Game.deal(VARIANTS[daily.variant], daily.cards), daily.line),
        cards=daily.cards,
        has_stock=VARIANTS[daily.variant].has_stock,
    )
