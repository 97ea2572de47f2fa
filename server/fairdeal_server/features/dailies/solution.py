"""A closed day's par line, as a replay."""

from fairdeal_protocol import replies, requests
from fairdeal_rules.cards import Pile
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.features.dailies.days import DayAndDeal
from fairdeal_server.features.games.spectating import all_layouts
from fairdeal_server.play.game import Game

MS_A_MOVE = 1000


async def solution(visitor: Visitor, request: requests.Solution, found: DayAndDeal) -> replies.Replay:
    day, daily = found
    return await par_replay(daily.variant, daily.cards, daily.line, day.date)


async def par_replay(variant: str, cards: Pile, line: tuple[str, ...], date: str | None) -> replies.Replay:
    times_ms = [MS_A_MOVE * move for move in range(1, len(line) + 1)]
    return replies.Replay(
        game=None,
        variant=variant,
        name="Par",
        deal=date,
        status="won",
        ending=None,
        par=len(line),
        time_ms=times_ms[-1],
        log=line,
        times_ms=times_ms,
        layouts=await all_layouts(Game.deal(VARIANTS[variant], cards), line),
        cards=cards,
        has_stock=VARIANTS[variant].has_stock,
    )
