"""Tournaments whose deals need no search."""

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_server.features.tournaments.feature import Tournaments
from fairdeal_server.solver.answers import ChosenDeal
from tests.support.lines import numbers_with_lines, winning_line

ON_A_TOURNAMENT = (
    "tournament",
    *(f"tournament_{end}" for end in ("join", "play", "cancel", "solution", "archive", "share")),
)


def line_of(variant):
    return winning_line(variant, numbers_with_lines(variant)[-1])


def use_known_deals(server):
    """The server's solver answers at once with a numbered deal, which `line_of` wins."""

    async def choose_deal(variant, seed, level):
        return ChosenDeal(0, numbered_deal(numbers_with_lines(variant)[-1]), tuple(line_of(variant)), False, level)

    server.app.context.solver.choose_deal = choose_deal


async def get_ready(server):
    """Has the deals chosen, and starts what is due."""
    await server.app.features[Tournaments].chooser.choose_missing()
    await server.advance()


async def running_tournament(server, maker, *others, **fields):
    """Gives its code."""
    fields = {"name": "Friday", "deals": ["vineyard", "grandfather"], "minutes": 60} | fields
    code = (await maker.get("tournament_create", **fields))["code"]
    for player in others:
        await player.get("tournament_join", code=code)
    await get_ready(server)
    return code


async def win_deal(player, code, index, wasted=0):
    game = await player.get("tournament_play", code=code, index=index)
    first = next(move for move in game["legal"] if move != "draw")
    return await player.play(game, [first, "undo"] * wasted + line_of(game["variant"]))


async def lose_deal(player, code, index, after=0):
    game = await player.get("tournament_play", code=code, index=index)
    await player.play(game, line_of(game["variant"])[:after])
    return await player.get("resign", game=game["game"])
