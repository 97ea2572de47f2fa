"""The free game's dailies: at a level by par, and only where thought pays."""

import math
from typing import cast

from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.variant import Variant
from fairdeal_server.solver.games.grandfather.careful import careful_line
from fairdeal_server.solver.games.grandfather.simple_rules import SIMPLE_RULES, draw_everything, moves_by
from fairdeal_server.solver.games.levels import Accepted, LevelsByPar, Prove
from fairdeal_server.solver.search.lines import floor

THOUGHTLESS_OVER_PAR = 7  # drawing everything first ends at least this far over par
CAREFUL_LEAD = 3  # the careful player beats every simple rule by at least this


class RewardingLevels(LevelsByPar):
    def accept(self, variant: Variant, start: Layout, level: str, prove: Prove) -> Accepted | None:
        offered, least = self.offered_detours(level), floor(start)
        highest_par, to_reach = least + offered[-1], math.inf
        for rule in SIMPLE_RULES:
            if (moves := moves_by(rule, variant, start)) is not None:
                # Nobody beats par, so each rule's score limits it, and most deals fail before any search.
                to_reach = min(to_reach, moves - CAREFUL_LEAD)
                margin = THOUGHTLESS_OVER_PAR if rule is draw_everything else CAREFUL_LEAD
                highest_par = min(highest_par, moves - margin)
            if highest_par < least + offered.start:
                return None
        line = prove(range(offered.start, highest_par - least + 1))
        careful = line and careful_line(cast(Grandfather, variant), start)
        return Accepted(line, careful=len(careful)) if line and careful and len(careful) <= to_reach else None
