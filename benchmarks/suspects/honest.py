"""Honest simulated players. Each gives its log on a deal, or None for a loss."""

import random
from collections.abc import Callable
from functools import partial
from typing import cast

from benchmarks.suspects.lookahead import lookahead_log
from fairdeal_rules.cards import DECK
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move, spell
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.solver.answers import ChosenDeal
from fairdeal_server.solver.evidence.rivals import planned_line
from fairdeal_server.solver.games.grandfather.careful import careful_line, outlook
from fairdeal_server.solver.games.klondike import careful as klondike
from fairdeal_server.solver.games.vineyard.space import VineyardSpace
from fairdeal_server.solver.solving import space_from

Log = list[str]
Player = Callable[[ChosenDeal, random.Random], Log | None]

VINEYARD, GRANDFATHER = VARIANTS["vineyard"], cast(Grandfather, VARIANTS["grandfather"])
FREECELL, KLONDIKE = VARIANTS["freecell"], VARIANTS["klondike"]


def looking_ahead(variant: Variant, deal: ChosenDeal, chance: random.Random, sight: int, thrift: int) -> Log | None:
    return lookahead_log(_open_space(variant, deal), chance, sight, thrift)


def planning(variant: Variant, deal: ChosenDeal, chance: random.Random) -> Log | None:
    """As the strongest of the server's own rivals, on other seeds."""
    line = planned_line(_open_space(variant, deal), 100, chance.getrandbits(32))
    return list(line) if line else None


def _open_space(variant: Variant, deal: ChosenDeal) -> VineyardSpace:
    return cast(VineyardSpace, space_from(variant, variant.deal(deal.cards)))


def careful_at_klondike(deal: ChosenDeal, chance: random.Random, shuffles: int) -> Log | None:
    line = klondike.careful_line(KLONDIKE, KLONDIKE.deal(deal.cards), chance.getrandbits(32), shuffles)
    return list(line) if line else None


def careful(deal: ChosenDeal, chance: random.Random, shuffles: int) -> Log | None:
    line = careful_line(GRANDFATHER, GRANDFATHER.deal(deal.cards), chance.getrandbits(32), shuffles)
    return list(line) if line else None


def by_hunch(deal: ChosenDeal, chance: random.Random, doubt: float, slips: float = 0) -> Log | None:
    """Careful, but misjudges each move by about `doubt` moves, so that it gambles and is sometimes lucky.

    At the share `slips` of its choices, it is loath to draw.
    """
    position, seed = GRANDFATHER.deal(deal.cards), chance.getrandbits(32)
    log: Log = []
    while position.home < len(DECK):
        if not GRANDFATHER.legal(position) or len(log) > 2 * len(deal.line):
            return None
        log.append(blind_move(position, seed, draw_bias=chance.gauss(0, doubt) + 1.5 * (chance.random() < slips)))
        position = position.after(read_move(log[-1]))
    return log


def blind_move(position: Layout, seed: int, draw_bias: float = 0) -> str:
    if safe := GRANDFATHER.safe_move(position, GRANDFATHER.legal(position)):
        return spell(*safe)
    needed = outlook(GRANDFATHER, position, seed, shuffles=48).needed
    return min(needed, key=lambda move: needed[move].sum() / 48 + draw_bias * (move == "draw"))


def _players_of_open_game(variant: Variant) -> dict[str, Player]:
    return {
        "sees 100 positions": partial(looking_ahead, variant, sight=100, thrift=0),
        "sees 1,000": partial(looking_ahead, variant, sight=1000, thrift=0),
        "sees 1,000, counts moves": partial(looking_ahead, variant, sight=1000, thrift=50),
        "sees 4,000, counts moves": partial(looking_ahead, variant, sight=4000, thrift=70),
        "plans 100 lines to the end": partial(planning, variant),
    }


HONEST: dict[str, dict[str, Player]] = {
    VINEYARD.name: _players_of_open_game(VINEYARD),
    GRANDFATHER.name: {
        "careful, 256 reshuffles": partial(careful, shuffles=256),
        "careful, 12 reshuffles": partial(careful, shuffles=12),
        "careful, with hunches": partial(by_hunch, doubt=0.4),
        "careful, with slips": partial(by_hunch, doubt=0, slips=0.05),
    },
    FREECELL.name: _players_of_open_game(FREECELL),
    KLONDIKE.name: {
        "careful, 256 reshuffles": partial(careful_at_klondike, shuffles=256),
        "careful, 32 reshuffles": partial(careful_at_klondike, shuffles=32),
        "careful, 4 reshuffles": partial(careful_at_klondike, shuffles=4),
    },
}
