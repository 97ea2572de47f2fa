"""Judges one choice in Tvete's Grandfather on what its player could see, over reshuffles of the cards then unseen."""

from collections.abc import Collection
from typing import cast

from fairdeal_rules.cards import Card
from fairdeal_rules.grandfather import Grandfather
from fairdeal_rules.layout import Layout
from fairdeal_rules.moves import FOUNDATION, Move, read_move
from fairdeal_rules.variant import Variant, as_listed
from fairdeal_server.solver.answers import Line
from fairdeal_server.solver.games.blind_play import BlindPlay, Mistake, confirmed_mistake
from fairdeal_server.solver.games.grandfather.careful import careful_line, outlook

# A mistake costs at least this many moves on average. It allows for the flaws of the rule of thumb that plays the
# reshuffles out.
MARGIN = 0.3
CAREFUL_PLAYERS = (256, 128, 48, 24, 24, 16)  # the reshuffles of each rival. With few, they differ at close choices

_SHUFFLES_TO_SUSPECT, _SHUFFLES_TO_CONFIRM = 256, 2048


class GrandfatherBlindPlay(BlindPlay):
    def mistake_in(self, variant: Variant, position: Layout, move: Move, unseen: Collection[Card]) -> Mistake | None:
        if move.target == FOUNDATION:  # always safe, and so is `auto`
            return None
        rules, played, peeked = cast(Grandfather, variant), as_listed(position, move), len(position.stock) - len(unseen)

        first = outlook(rules, position, 1, _SHUFFLES_TO_SUSPECT, peeked)
        if played == "draw" and position.waste and position.waste[-1][0] == "A":
            # Sending an ace home is never worse than burying it, so that needs no margin.
            return Mistake(max(0.0, round(float((first.needed[played] - first.needed["w-f"]).mean()), 1)), "w-f")
        if first.cost(played).mean < MARGIN / 2:
            return None
        # Sending a card home only puts the choice off, so of equal moves another teaches more.
        better = min(
            first.needed, key=lambda text: (int(first.needed[text].sum()), read_move(text).target == FOUNDATION)
        )
        # The move that did best on some reshuffles is flattered by them, so it is measured on fresh ones.
        second = outlook(rules, position, 2, _SHUFFLES_TO_CONFIRM, peeked)
        return confirmed_mistake(second.needed[played] - second.needed[better], better, MARGIN)

    def rival_lines(self, variant: Variant, start: Layout) -> list[Line | None]:
        rules = cast(Grandfather, variant)
        return [careful_line(rules, start, seed, shuffles) for seed, shuffles in enumerate(CAREFUL_PLAYERS)]
