"""Klondike's dailies: at a level by a blind crowd, and only where care wins, and beats playing without a thought."""

from fairdeal_rules.cards import DECK
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import read_move
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.games.klondike.careful import careful_line
from fairdeal_server.solver.games.klondike.space import KlondikeSpace
from fairdeal_server.solver.games.levels import Accepted, Prove
from fairdeal_server.solver.games.levels_by_wins import AIMS, LevelsByWins, win_rate_within
from fairdeal_server.solver.search.best_known import best_known
from fairdeal_server.solver.search.budget import Budget
from fairdeal_server.solver.sizing import FEWEST_STATES

CAREFUL_LEAD = 10  # If the first legal move wins too, the careful player needs at least so many moves fewer.

_POSITIONS_FOR_PAR = 200_000
_MOST_MOVES = 1000


class BlindLevels(LevelsByWins):
    def accept(self, variant: Variant, start: Layout, level: str, prove: Prove) -> Accepted | None:
        win_rate = win_rate_within(self.outcomes(variant, start), AIMS[level])
        if win_rate is None or not (careful := _rewarded_line(variant, start)):
            return None
        space, budget = KlondikeSpace(variant, start), Budget(_POSITIONS_FOR_PAR)
        return Accepted(best_known(space, start, careful, budget, most_states=FEWEST_STATES), win_rate, len(careful))

    def suits_a_race(self, variant: Variant, start: Layout, level: str | None, prove: Prove) -> bool:
        return super().suits_a_race(variant, start, level, prove) and _rewarded_line(variant, start) is not None


def _rewarded_line(variant: Variant, start: Layout) -> Line | None:
    """Returns the careful player's win, if that clearly beats playing the first legal move."""
    careful, thoughtless = careful_line(variant, start), moves_by_first_legal(variant, start)
    return careful if careful and (thoughtless is None or len(careful) + CAREFUL_LEAD <= thoughtless) else None


def moves_by_first_legal(variant: Variant, position: Layout) -> int | None:
    """Returns the length of a win by always playing the first legal move to a new position, or None for a loss."""
    seen = {position.with_sorted_piles()}
    while position.home < len(DECK) and len(seen) < _MOST_MOVES:
        reached = (position.after(read_move(text)) for text in variant.legal(position))
        if not (found := next((each for each in reached if each.with_sorted_piles() not in seen), None)):
            return None
        position = found
        seen.add(position.with_sorted_piles())
    return len(seen) - 1 if position.home == len(DECK) else None
